package io.ringsort.cli.compression;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.ringsort.mapreduce.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Files of one or more Zstandard frames. */
public final class Zstd implements Compression {
    @Override
    public String suffix() {
        return ".zst";
    }

    @Override
    public InputStream decompress(InputStream stored) throws IOException {
        return new ZstdInputStreamNoFinalizer(stored);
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
