package io.ringsort.hadoop.internal.yarn;

import io.ringsort.mapreduce.Compression;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** One of Hadoop's codecs, as a compression of Ringsort's jobs. */
record HadoopCompression(CompressionCodec codec) implements Compression {
    @Override
    public String suffix() {
        return codec.getDefaultExtension();
    }

    @Override
    public OutputStream compress(OutputStream file) throws IOException {
        return codec.createOutputStream(file);
    }

    @Override
    public InputStream decompress(InputStream stored) throws IOException {
        return codec instanceof BZip2Codec ? Bzip2.decompress(stored) : new Contents(codec, new StoredBytes(stored));
    }

    /**
     * Hadoop's own reader passes over a block whose marker is damaged, so this takes the library that Hadoop depends on. It is
     * a class of its own because a submitter on Hadoop's shaded client has that library under another name.
     */
    private static final class Bzip2 {
        static InputStream decompress(InputStream stored) throws IOException {
            return new BZip2CompressorInputStream(new BufferedInputStream(stored), /* decompressConcatenated= */ true);
        }
    }

    /**
     * What a codec makes of a file, which ends only if it has read all of it. Snappy and LZ4 share this framing:
     *
     * <pre>
     * block := | the length of its contents: 4 | chunk* |
     * chunk := | length: 4 | compressed bytes |
     * </pre>
     */
    private static final class Contents extends FilterInputStream {
        private final StoredBytes stored;

        /** The bytes of the current block that the codec has yet to return. */
        private long remaining;

        Contents(CompressionCodec codec, StoredBytes stored) throws IOException {
            super(codec.createInputStream(stored));
            this.stored = stored;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = in.read(bytes, offset, length);
            if (in.getClass() == BlockDecompressorStream.class) { // a subclass has a framing of its own
                remaining = (remaining == 0 ? stored.firstInt : remaining) - Math.max(0, count);
            }
            stored.check(count < 0, in instanceof BlockDecompressorStream);
            if (remaining < 0 || (count < 0 && remaining > 0)) {
                throw new IOException("a block of the compressed data is cut short, or has a wrong length");
            }
            return count;
        }
    }

    /** Hadoop's streams take some failures, a block that is cut, and bytes that they do not know for the end of the file. */
    private static final class StoredBytes extends FilterInputStream {

        private @Nullable IOException failure;

        /** What has been read since the last check. */
        private long count;

        private boolean allZeros = true;

        private int firstInt;

        StoredBytes(InputStream stored) {
            super(stored);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
                int got = in.read(bytes, offset, length);
                for (int i = 0; i < got && allZeros; i++) {
                    allZeros = bytes[offset + i] == 0;
                }
                for (int i = 0; i < got && count + i < Integer.BYTES; i++) {
                    firstInt = firstInt << Byte.SIZE | bytes[offset + i] & 0xff;
                }
                count += Math.max(0, got);
                return got;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }

        /** A file of blocks may end in an empty one, which is four zeros. */
        void check(boolean ended, boolean inBlocks) throws IOException {
            if (failure != null) {
                throw failure;
            }
            if (ended && inBlocks && !(count == 0 || (allZeros && count % Integer.BYTES == 0))) {
                throw new EOFException("the compressed data is cut short");
            }
            if (ended && in.read() >= 0) {
                throw new IOException("other bytes follow the compressed data");
            }
            count = 0;
            allZeros = true;
            firstInt = 0;
        }
    }
}
