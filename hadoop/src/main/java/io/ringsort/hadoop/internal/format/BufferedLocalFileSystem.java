package io.ringsort.hadoop.internal.format;

import io.ringsort.buffer.internal.files.AlignedOutput;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * Hadoop's local file system, checksums included, behind buffers that take no lock. Its own streams take several for each byte
 * of a number, which is most of the time that reading a SequenceFile takes.
 */
final class BufferedLocalFileSystem extends LocalFileSystem {
    private static final String LOCAL_CLASS = "fs.file.impl";
    private static final int BUFFER_BYTES = 64 << 10;

    /** Has {@code conf} use this, unless it names another. Hadoop's cache, which the whole JVM shares, is left alone. */
    static void offerTo(Configuration conf) {
        if (conf.get(LOCAL_CLASS) == null) {
            conf.set(LOCAL_CLASS, BufferedLocalFileSystem.class.getName());
            conf.setBoolean(LOCAL_CLASS + ".disable.cache", true);
        }
    }

    @Override
    public FSDataInputStream open(Path file, int bufferBytes) throws IOException {
        return new FSDataInputStream(new Input(super.open(file, Math.max(bufferBytes, BUFFER_BYTES))));
    }

    @Override
    public FSDataOutputStream create(
            Path file,
            FsPermission permission,
            boolean overwrite,
            int bufferBytes,
            short copies,
            long blockBytes,
            Progressable progress)
            throws IOException {
        FSDataOutputStream out = super.create(
                file,
                permission,
                overwrite,
                Math.max(bufferBytes, AlignedOutput.BEST_SIZE),
                copies,
                blockBytes,
                progress);
        return new FSDataOutputStream(new AlignedOutput(out, BUFFER_BYTES), null);
    }

    private static final class Input extends FSInputStream {
        private final FSDataInputStream in;
        private final byte[] buffer = new byte[BUFFER_BYTES];
        private int position;
        private int limit;

        /** Where {@code in} stands, which is the offset of {@code buffer[limit]} in the file. */
        private long end;

        Input(FSDataInputStream in) {
            this.in = in;
        }

        private boolean hasBytes() throws IOException {
            if (position == limit) {
                int count = Math.max(0, in.read(buffer));
                position = 0;
                limit = count;
                end += count;
            }
            return position < limit;
        }

        @Override
        public int read() throws IOException {
            return hasBytes() ? buffer[position++] & 0xff : -1;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            int count = 0;
            while (count < length
                    && hasBytes()) { // as Hadoop's, which some formats rely on, it stops short only at the end
                int step = Math.min(length - count, limit - position);
                System.arraycopy(buffer, position, bytes, offset + count, step);
                position += step;
                count += step;
            }
            return count == 0 && length > 0 ? -1 : count;
        }

        @Override
        public int read(long from, byte[] bytes, int offset, int length) throws IOException {
            return in.read(from, bytes, offset, length);
        }

        @Override
        public long getPos() {
            return end - (limit - position);
        }

        @Override
        public void seek(long offset) throws IOException {
            if (offset >= end - limit && offset <= end) {
                position = limit - (int) (end - offset);
            } else {
                in.seek(offset);
                end = offset;
                position = 0;
                limit = 0;
            }
        }

        @Override
        public long skip(long count) throws IOException {
            long from = getPos();
            if (count <= limit - position) {
                position += (int) Math.max(0, count);
            } else {
                end += in.skip(count - (limit - position));
                position = 0;
                limit = 0;
            }
            return getPos() - from;
        }

        @Override
        public boolean seekToNewSource(long offset) {
            return false;
        }

        @Override
        public int available() throws IOException {
            return (int) Math.min(Integer.MAX_VALUE, (long) limit - position + in.available());
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
