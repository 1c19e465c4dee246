package io.ringsort.buffer.internal.files;

import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** The permissions of what only its owner may read, on a file system that has any. */
public final class OwnerOnly {
    private OwnerOnly() {}

    static FileAttribute<?>[] file(Path where) {
        return permissions(where, "rw-------");
    }

    public static FileAttribute<?>[] directory(Path where) {
        return permissions(where, "rwx------");
    }

    private static FileAttribute<?>[] permissions(Path where, String posix) {
        return where.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))}
                : new FileAttribute<?>[0];
    }
}
