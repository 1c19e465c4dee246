package io.ringsort.mapreduce.internal.store;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * An input file as it was when its job was submitted. The job reads it to this length, and fails unless it has at most grown.
 *
 * @param endsCrc of the first and last bytes within that length, which tell a file that was written anew from one that has grown
 */
public record FileVersion(String file, Status status, int endsCrc) {
    private static final int END_BYTES = 1024;

    /**
     * What a store knows of a file without reading it.
     *
     * @param modified in any unit, or 0 if it is not known
     * @param identity differs for a file that has taken this one's name; empty if it is not known
     * @param isRewritable whether its bytes can change while its identity stays
     */
    public record Status(long length, long modified, String identity, boolean isRewritable) {}

    /** A store that knows more of a file than its length. */
    public interface Source {
        /** Throws {@link NoSuchFileException} if there is no such file. */
        Status status(String file) throws IOException;
    }

    public static FileVersion of(String file, FileStore store) throws IOException {
        Status status = statusOf(file, store);
        try {
            if (status.isRewritable()
                    && status.length() == 0
                    && read(file, 0, 1, store).length > 0
                    && statusOf(file, store).length() == 0) {
                throw new IOException("it has contents but no length, as the files of /proc do; copy it first");
            }
            return new FileVersion(file, status, endsCrc(file, status, store));
        } catch (IOException e) {
            throw FailureWording.at("cannot read " + file, e);
        }
    }

    private static Status statusOf(String file, FileStore store) throws IOException {
        if (store instanceof Source source) {
            return source.status(file);
        }
        return new Status(
                store.find(file)
                        .orElseThrow(() -> new NoSuchFileException(file))
                        .length(),
                0,
                "",
                true);
    }

    private static int endsCrc(String file, Status status, FileStore store) throws IOException {
        CRC32C crc = new CRC32C();
        int count = status.isRewritable() ? (int) Math.min(status.length(), END_BYTES) : 0;
        if (count > 0) {
            crc.update(read(file, 0, count, store));
        }
        if (count > 0 && count < status.length()) {
            crc.update(read(file, status.length() - count, count, store));
        }
        return (int) crc.getValue();
    }

    private static byte[] read(String file, long offset, int count, FileStore store) throws IOException {
        try (InputStream in = store.open(file, offset)) {
            return in.readNBytes(count);
        }
    }

    public long length() {
        return status.length();
    }

    /** Throws if what has been read of the file may not have been this version. Call it after reading. */
    public void check(FileStore store) throws IOException {
        Status now = statusOf(file, store);
        if (!now.identity().equals(status.identity())) {
            throw changed("been replaced");
        }
        if (now.length() < length()) {
            throw changed("become shorter");
        }
        boolean edited = now.length() == length() && now.modified() != status.modified();
        if (status.isRewritable() && (edited || endsCrc(file, status, store) != endsCrc)) {
            throw changed("been written anew");
        }
    }

    private static IOException changed(String how) {
        return new IOException("the file has " + how + " since the job was submitted");
    }

    /** Takes over the file's bytes from {@code offset} on, and returns those of this version. */
    public InputStream limit(InputStream stored, long offset) {
        return new InputStream() {
            private final byte[] single = new byte[1];
            private long left = Math.max(0, length() - offset);

            @Override
            public int read() throws IOException {
                return read(single, 0, 1) < 0 ? -1 : single[0] & 0xff;
            }

            @Override
            public int read(byte[] bytes, int at, int wanted) throws IOException {
                if (left == 0) {
                    return wanted == 0 ? 0 : -1;
                }
                int count = stored.read(bytes, at, (int) Math.min(wanted, left));
                if (count < 0) {
                    throw changed("become shorter");
                }
                left -= count;
                return count;
            }

            @Override
            public long skip(long count) throws IOException {
                long skipped = stored.skip(Math.max(0, Math.min(count, left)));
                left -= skipped;
                return skipped;
            }

            @Override
            public int available() throws IOException {
                return (int) Math.min(stored.available(), left);
            }

            @Override
            public void close() throws IOException {
                stored.close();
            }
        };
    }

    /** Writes versions by the names of their files, to send to a task. */
    public static void writeAll(Map<String, FileVersion> versions, ByteSink out) {
        out.writeVLong(versions.size());
        for (FileVersion version : versions.values()) {
            out.writeString(version.file);
            out.writeVLong(version.status.length());
            out.writeVLong(version.status.modified());
            out.writeString(version.status.identity());
            out.writeBoolean(version.status.isRewritable());
            out.writeInt(version.endsCrc);
        }
    }

    public static Map<String, FileVersion> readAll(ByteSource in) {
        Map<String, FileVersion> versions = new HashMap<>();
        for (int left = in.readVInt(); left > 0; left--) {
            String file = in.readString();
            Status status = new Status(in.readVLong(), in.readVLong(), in.readString(), in.readBoolean());
            versions.put(file, new FileVersion(file, status, in.readInt()));
        }
        return Map.copyOf(versions);
    }
}
