package io.ringsort.cli.compression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
        return ".bz2";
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
        // The library looks at three letters, which a text may start with too.
        return BZip2CompressorInputStream.matches(start, start.length)
                && new String(start, ISO_8859_1).matches("(?s)BZh[1-9](1AY&SY|\\x17rE8P).*");
    }
}
