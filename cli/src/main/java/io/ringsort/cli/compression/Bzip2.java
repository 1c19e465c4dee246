package io.ringsort.cli.compression;

import io.ringsort.mapreduce.Compression;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Files of one or more bzip2 streams. */
public final class Bzip2 implements Compression {
    @Override
    public String suffix() {
        return Format.BZIP2.suffix;
    }

    @Override
    public InputStream decompress(InputStream stored) throws IOException {
        return new BZip2CompressorInputStream(new BufferedInputStream(stored), true);
    }

    @Override
    public OutputStream compress(OutputStream file) throws IOException {
        return new BZip2CompressorOutputStream(new BufferedOutputStream(file));
    }

    @Override
    public boolean recognizes(byte[] start) {
        return Format.BZIP2.recognizes(start);
    }
}
