package io.ringsort.cli.compression;

import io.ringsort.mapreduce.Compression;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** Files of one or more xz streams. */
public final class Xz implements Compression {
    /** It takes 32 MiB of heap for each file, and the default three times that. */
    private static final int PRESET = 3;

    @Override
    public String suffix() {
        return Format.XZ.suffix;
    }

    @Override
    public InputStream decompress(InputStream stored) throws IOException {
        return new XZInputStream(new BufferedInputStream(stored));
    }

    @Override
    public OutputStream compress(OutputStream file) throws IOException {
        return new XZOutputStream(file, new LZMA2Options(PRESET));
    }

    @Override
    public boolean recognizes(byte[] start) {
        return Format.XZ.recognizes(start);
    }
}
