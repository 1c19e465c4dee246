package io.ringsort.mapreduce.internal.input;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.Split;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Tells compressed files by their suffix, as Hadoop does, and opens those that it can read. */
public final class Compression {
    /** Each takes over the stored bytes. Its stream ends only where they do, and throws if they are cut or damaged. */
    private static final Map<String, UnaryOperator<InputStream>> DECOMPRESSORS =
            Map.of(".gz", MemberInput::gzip, ".gzip", MemberInput::gzip, ".deflate", MemberInput::zlib);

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
        return DECOMPRESSORS.containsKey(suffix) || UNREADABLE.contains(suffix);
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

    public static void checkReadable(String file) {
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
        return range.length() == 0 ? decompressUnlessEmpty(range.file(), stored) : decompress(range.file(), stored);
    }

    /** An input that was listed with no bytes has no records, as in Hadoop. One that has lost them since is cut short. */
    private static InputStream decompressUnlessEmpty(String file, InputStream stored) throws IOException {
        PushbackInputStream in = new PushbackInputStream(stored);
        try {
            int first = in.read();
            if (first < 0) {
                return in;
            }
            in.unread(first);
        } catch (IOException | RuntimeException e) {
            try (stored) {
                throw e;
            }
        }
        return decompress(file, in);
    }

    /** Returns the contents of {@code file}, given its stored bytes, which it takes over. */
    public static InputStream decompress(String file, InputStream stored) {
        return DECOMPRESSORS
                .getOrDefault(suffixOf(file), UnaryOperator.identity())
                .apply(stored);
    }
}
