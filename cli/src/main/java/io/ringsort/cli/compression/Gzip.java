package io.ringsort.cli.compression;

import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.internal.input.Deflated;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The built-in gzip, which this lets a job know by a text file's first bytes too. */
public final class Gzip implements Compression {
    @Override
    public String suffix() {
        return Format.GZIP.suffix;
    }

    @Override
    public InputStream decompress(InputStream stored) {
        return Deflated.GZIP.decompress(stored);
    }

    @Override
    public OutputStream compress(OutputStream file) throws IOException {
        return Deflated.GZIP.compress(file);
    }

    @Override
    public boolean recognizes(byte[] start) {
        return Format.GZIP.recognizes(start);
    }
}
