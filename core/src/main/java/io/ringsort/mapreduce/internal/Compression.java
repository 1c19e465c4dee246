package io.ringsort.mapreduce.internal;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.Split;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Tells compressed files by their suffix, as Hadoop does, and opens those that the JDK can read. */
public final class Compression {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final Set<String> READABLE = Set.of(".gz", ".gzip", ".deflate");
    private static final Set<String> UNREADABLE = Set.of(
            ".7z",
            ".br",
            ".bz2",
            ".lz",
            ".lz4",
            ".lzma",
            ".lzo",
            ".lzo_deflate",
            ".rar",
            ".snappy",
            ".sz",
            ".tbz2",
            ".tgz",
            ".txz",
            ".xz",
            ".z",
            ".zip",
            ".zst",
            ".zstd");

    private Compression() {}

    private static String suffixOf(String file) {
        int dot = file.lastIndexOf('.');
        return dot < 0 ? "" : file.substring(dot).toLowerCase(Locale.ROOT);
    }

    static boolean isCompressed(String file) {
        String suffix = suffixOf(file);
        return READABLE.contains(suffix) || UNREADABLE.contains(suffix);
    }

    /** Returns {@code splits}, unless one of their files cannot be decompressed. */
    public static List<Split> checkReadable(List<Split> splits) {
        for (Split split : splits) {
            for (Split.Range range : split.ranges()) {
                checkReadable(range.file());
            }
        }
        return splits;
    }

    static void checkReadable(String file) {
        if (UNREADABLE.contains(suffixOf(file))) {
            throw new JobException("cannot read " + file + ": " + suffixOf(file)
                    + " compression is not supported; decompress it, or compress it with gzip");
        }
    }

    /** Opens a range's file: a compressed one at its start, decompressed, and any other at {@code offset}. */
    static InputStream open(FileStore store, Split.Range range, long offset) throws IOException {
        if (!isCompressed(range.file())) {
            return store.open(range.file(), offset);
        }
        checkReadable(range.file());
        if (range.start() != 0) {
            throw new IllegalArgumentException("a compressed file cannot be divided: " + range);
        }
        InputStream stored = store.open(range.file(), 0);
        return range.length() == 0 ? stored : decompress(range.file(), stored);
    }

    /** Returns the contents of {@code file}, given its stored bytes, which it takes over. */
    static InputStream decompress(String file, InputStream stored) throws IOException {
        String suffix = suffixOf(file);
        if (!READABLE.contains(suffix)) {
            return stored;
        }
        try {
            return suffix.equals(".deflate")
                    ? new InflaterInputStream(stored)
                    : new GZIPInputStream(new NeverDry(stored), BUFFER_BYTES);
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    /** GZIPInputStream silently drops a file's later members if {@code available()} is 0 at the end of one. */
    private static final class NeverDry extends FilterInputStream {
        NeverDry(InputStream in) {
            super(in);
        }

        @Override
        public int available() {
            return 1;
        }
    }
}
