package io.ringsort.internal.file;

import io.ringsort.buffer.CorruptionException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/**
 * A local file that holds no descriptor: each read opens it again. So thousands can wait for a merge, and one that is
 * abandoned leaves nothing to close.
 */
public final class LocalBytes implements FileBytes {
    private final Path path;
    private final BasicFileAttributes identity;

    public LocalBytes(Path path) {
        this.path = path;
        identity = attributes();
    }

    @Override
    public long size() {
        return identity.isRegularFile() ? identity.size() : 0;
    }

    @Override
    public boolean read(long offset, ByteBuffer buffer) {
        try (FileChannel file = FileChannel.open(path)) {
            if (file.read(buffer, offset) <= 0) {
                return false;
            }
        } catch (IOException e) {
            throw FileFailure.of("read", path, e);
        }
        BasicFileAttributes now = attributes();
        if (now.size() != identity.size()
                || !Objects.equals(now.fileKey(), identity.fileKey())
                || !now.lastModifiedTime().equals(identity.lastModifiedTime())) {
            throw new CorruptionException("the record file " + path + " has changed since it was opened", null);
        }
        return true;
    }

    private BasicFileAttributes attributes() {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (IOException e) {
            throw FileFailure.of("read", path, e);
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
