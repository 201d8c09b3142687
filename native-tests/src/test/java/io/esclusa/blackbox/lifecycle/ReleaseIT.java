package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleaseIT {
    /** Other tests run as whoever runs the build, so under root this one steps down. */
    @Test
    void theArchiveServesAnOrdinaryUserFromAnyDirectory(@TempDir Path temporary) throws IOException {
        Files.setPosixFilePermissions(temporary, PosixFilePermissions.fromString("rwxrwxrwx"));
        Path release = Files.createDirectory(temporary.resolve("my programs"));
        Shell.run(
                "tar -xf \"$0\"/esclusa-*-$1-*.tar.gz --strip-components=1 -C \"$2\"",
                Product.CHECKOUT.resolve("functions/target"),
                Product.isNative() ? "native" : "jvm",
                release);
        Path link = Files.createSymbolicLink(temporary.resolve("esclusa"), release.resolve("bin/esclusa"));
        List<String> command = new ArrayList<>(List.of("env", "-u", "XDG_DATA_HOME"));
        if (Shell.run("id -u").strip().equals("0")) {
            command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        command.addAll(List.of(link.toString(), "serve"));
        Launch launch =
                Launch.bare().running(command).without("ESCLUSA_DATA_DIR").with("HOME", temporary);

        try (Instance server = launch.start()) {
            DataDirectory data = new DataDirectory(temporary.resolve(".local/share/esclusa"));
            MnsClient mns = server.mns(data.defaultAccount());
            mns.createQueue("q");
            mns.send("q", "released");

            assertThat(mns.take("q").text("MessageBody")).isEqualTo("released");
        }
    }
}
