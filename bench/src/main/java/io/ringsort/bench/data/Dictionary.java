package io.ringsort.bench.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Real English: the 40 MB of Debian's dict-gcide. */
public final class Dictionary {
    private static final Path FILE = Path.of("/usr/share/dictd/gcide.dict.dz");

    private Dictionary() {}

    /** Returns the text, with a question mark for each of its three bytes that are not UTF-8, which Hadoop alters. */
    public static byte[] text() {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(FILE), 1 << 16)) {
            byte[] text = in.readAllBytes();
            for (int i = 0; i < text.length; i++) {
                if (text[i] < 0) {
                    text[i] = '?';
                }
            }
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + FILE + ": install the package dict-gcide", e);
        }
    }
}
