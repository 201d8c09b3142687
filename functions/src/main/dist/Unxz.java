import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.tukaani.xz.XZInputStream;

/** A step of the build, which cannot count on an xz program: decompresses the first argument into the second. */
class Unxz {
    public static void main(String[] args) throws IOException {
        try (InputStream in = new XZInputStream(new BufferedInputStream(Files.newInputStream(Path.of(args[0]))))) {
            Files.copy(in, Path.of(args[1]), StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
