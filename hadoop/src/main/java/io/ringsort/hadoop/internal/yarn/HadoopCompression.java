package io.ringsort.hadoop.internal.yarn;

import io.ringsort.mapreduce.Compression;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
        Watched watched = new Watched(stored);
        InputStream contents = codec.createInputStream(watched);
        return new FilterInputStream(contents) {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = in.read(bytes, offset, length);
                watched.check(count < 0, contents instanceof BlockDecompressorStream);
                if (count < 0 && codec instanceof BZip2Codec) {
                    watched.checkBzip2End();
                }
                return count;
            }
        };
    }

    /** Hadoop's streams take some failures, a block that is cut, and bytes that they do not know for the end of the file. */
    private static final class Watched extends FilterInputStream {
        private static final long BZIP2_END = 0x177245385090L;

        private @Nullable IOException failure;

        /** What has been read since the last check. */
        private long count;

        private boolean allZeros = true;

        /** The last 16 bytes that were read. */
        private long earlier;

        private long latest;

        Watched(InputStream stored) {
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
                for (int i = Math.max(0, got - 2 * Long.BYTES); i < got; i++) {
                    earlier = earlier << Byte.SIZE | latest >>> Long.SIZE - Byte.SIZE;
                    latest = latest << Byte.SIZE | bytes[offset + i] & 0xff;
                }
                count += Math.max(0, got);
                return got;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }

        /** A bzip2 stream ends in 48 fixed bits, a checksum of 32, and up to 7 of padding. */
        void checkBzip2End() throws IOException {
            for (int after = Integer.SIZE; after < Integer.SIZE + Byte.SIZE; after++) {
                if ((earlier << Long.SIZE - after | latest >>> after) << Short.SIZE == BZIP2_END << Short.SIZE) {
                    return;
                }
            }
            throw new EOFException("the compressed data is cut short");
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
        }
    }
}
