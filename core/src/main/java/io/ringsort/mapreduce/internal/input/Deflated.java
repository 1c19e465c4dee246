package io.ringsort.mapreduce.internal.input;

import io.ringsort.mapreduce.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** The built-in compression formats. */
public enum Deflated implements Compression {
    GZIP(".gz"),
    ZLIB(".deflate");

    private static final int BUFFER_BYTES = 64 << 10;

    private final String suffix;

    Deflated(String suffix) {
        this.suffix = suffix;
    }

    @Override
    public String suffix() {
        return suffix;
    }

    @Override
    public InputStream decompress(InputStream stored) {
        return this == GZIP ? MemberInput.gzip(stored) : MemberInput.zlib(stored);
    }

    @Override
    public OutputStream compress(OutputStream file) throws IOException {
        return this == GZIP ? new GZIPOutputStream(file, BUFFER_BYTES) : new DeflaterOutputStream(file);
    }
}
