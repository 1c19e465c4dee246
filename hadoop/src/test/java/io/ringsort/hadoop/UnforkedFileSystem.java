package io.ringsort.hadoop;

import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's local file system, as it is with its native library: without that, it runs {@code chmod} for each new file. The
 * tests' {@code core-site.xml} names it.
 */
public final class UnforkedFileSystem extends LocalFileSystem {
    public UnforkedFileSystem() {
        super(new RawLocalFileSystem() {
            @Override
            public void setPermission(Path path, FsPermission permission) throws IOException {
                Files.setAttribute(pathToFile(path).toPath(), "unix:mode", (int) permission.toShort());
            }
        });
    }
}
