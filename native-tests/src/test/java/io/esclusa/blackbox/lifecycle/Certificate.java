package io.esclusa.blackbox.lifecycle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;

/** A new self-signed certificate for {@code localhost}, and its key, as PEM files. */
record Certificate(Path file, Path keyFile, KeyStore store) {
    /** The files belong to the directory's owner. */
    static Certificate in(Path directory) throws IOException, GeneralSecurityException {
        Path storeFile = directory.resolve("server.p12");
        Shell.run(
                "\"$0\"/bin/keytool -genkeypair -keyalg EC -alias server -dname CN=localhost -ext san=dns:localhost"
                        + " -keystore \"$1\" -storepass unguarded",
                System.getProperty("java.home"),
                storeFile);
        char[] password = "unguarded".toCharArray();
        KeyStore store = KeyStore.getInstance(storeFile.toFile(), password);
        return new Certificate(
                writePem(
                        directory.resolve("server.crt"),
                        "CERTIFICATE",
                        store.getCertificate("server").getEncoded()),
                writePem(
                        directory.resolve("server.key"),
                        "PRIVATE KEY",
                        store.getKey("server", password).getEncoded()),
                store);
    }

    private static Path writePem(Path file, String kind, byte[] der) throws IOException {
        String base64 = Base64.getMimeEncoder().encodeToString(der);
        Files.writeString(file, "-----BEGIN " + kind + "-----\n" + base64 + "\n-----END " + kind + "-----\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        return Files.setOwner(file, Files.getOwner(file.getParent()));
    }
}
