package io.esclusa.app.cli;

import io.esclusa.app.launch.BuildInfo;
import io.quarkus.runtime.annotations.RegisterForReflection;
import picocli.CommandLine.IVersionProvider;

@RegisterForReflection
final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {"esclusa " + BuildInfo.read().version()};
    }
}
