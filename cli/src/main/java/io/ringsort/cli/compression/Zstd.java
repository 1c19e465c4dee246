package io.ringsort.cli.compression;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.ringsort.mapreduce.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Files of one or more Zstandard frames. */
public final class Zstd implements Compression {
    /** That of {@code zstd --long=31}. The library's own limit is 27, and a frame takes only the memory that it asks for. */
    private static final int MAX_WINDOW_LOG = 31;

    @Override
    public String suffix() {
        return Format.ZSTD.suffix;
    }

    @Override
    public InputStream decompress(InputStream stored) throws IOException {
        return new ZstdInputStreamNoFinalizer(stored).setLongMax(MAX_WINDOW_LOG);
    }

    @Override
    public OutputStream compress(OutputStream file) throws IOException {
        return new ZstdOutputStreamNoFinalizer(file).setChecksum(true);
    }

    @Override
    public boolean recognizes(byte[] start) {
        return Format.ZSTD.recognizes(start);
    }
}
