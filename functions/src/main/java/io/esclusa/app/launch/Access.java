package io.esclusa.app.launch;

import java.nio.file.Path;
import java.util.Optional;

/**
 * How people get in.
 *
 * @param hasDefaultKey whether the environment or the file holds a key that works
 * @param credentialsFile where the generated secrets are, if there are any
 */
record Access(String operatorToken, boolean hasDefaultKey, Optional<Path> credentialsFile) {
    @Override
    public String toString() {
        return "Access, with " + credentialsFile;
    }
}
