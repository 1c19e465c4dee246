package io.ringsort.mapreduce.internal.input;

import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.Split;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells compressed files by their suffix, as Hadoop does, or text by its first bytes, and opens those that it can read. */
public final class Compressions {
    private static final int START_BYTES = 16;

    /** A file with one of these suffixes is never taken for plain data, even if nothing can read it. */
    private static final Set<String> WELL_KNOWN = Set.of(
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

    /** A store that brings formats of its own, as a cluster's does. */
    public interface Source {
        @Nullable
        Compression compressionFor(String suffix);
    }

    private record PlugIns(@Nullable ClassLoader loader, List<Compression> formats) {}

    /** Looking for them reads the class path, and holding them would hold their loader. */
    private static volatile WeakReference<PlugIns> lastFound = new WeakReference<>(null);

    private Compressions() {}

    private static List<Compression> plugIns() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        PlugIns found = lastFound.get();
        if (found == null || found.loader() != loader) {
            List<Compression> formats = new ArrayList<>();
            ServiceLoader.load(Compression.class, loader).forEach(formats::add);
            found = new PlugIns(loader, formats);
            lastFound = new WeakReference<>(found);
        }
        return found.formats();
    }

    private static String suffixOf(String file) {
        int dot = file.lastIndexOf('.');
        return dot <= file.lastIndexOf('/') ? "" : file.substring(dot).toLowerCase(Locale.ROOT);
    }

    /** Returns the format of a suffix in lower case, if one is to be had. */
    public static @Nullable Compression find(FileStore store, String suffix) {
        if (suffix.equals(".gz") || suffix.equals(".gzip") || suffix.equals(".deflate")) {
            return suffix.equals(".deflate") ? Deflated.ZLIB : Deflated.GZIP;
        }
        for (Compression format : plugIns()) {
            if (format.suffix().equals(suffix)) {
                return format;
            }
        }
        return store instanceof Source source && !suffix.isEmpty() ? source.compressionFor(suffix) : null;
    }

    static boolean isCompressed(FileStore store, String file) {
        return WELL_KNOWN.contains(suffixOf(file)) || find(store, suffixOf(file)) != null;
    }

    /** Returns {@code splits}, unless one of their files cannot be decompressed. */
    public static List<Split> checkReadable(FileStore store, List<Split> splits) {
        for (Split split : splits) {
            for (Split.Range range : split.ranges()) {
                formatOf(store, range.file());
            }
        }
        return splits;
    }

    /** Returns the format that a file's name promises, if any, and refuses one that cannot be read. */
    public static @Nullable Compression formatOf(FileStore store, String file) {
        Compression format = find(store, suffixOf(file));
        if (format == null && WELL_KNOWN.contains(suffixOf(file))) {
            throw new JobException("cannot read " + file + ": " + suffixOf(file)
                    + " compression is not supported; decompress it, or compress it with gzip");
        }
        return format;
    }

    /** Opens a range's file: one whose name says that it is compressed at its start, and any other at {@code offset}. */
    static InputStream open(FileStore store, Split.Range range, long offset) throws IOException {
        Compression format = formatOf(store, range.file());
        if (format == null) {
            return store.open(range.file(), offset);
        }
        if (range.start() != 0) {
            throw new IllegalArgumentException("a compressed file cannot be divided: " + range);
        }
        InputStream stored = store.open(range.file(), 0);
        return range.length() == 0 ? decompressUnlessEmpty(format, stored) : decompress(format, stored);
    }

    /** An input that was listed with no bytes has no records, as in Hadoop. One that has lost them since is cut short. */
    private static InputStream decompressUnlessEmpty(Compression format, InputStream stored) throws IOException {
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
        return decompress(format, in);
    }

    /** Returns the contents of {@code stored}, which it takes over even if it fails. A null format leaves it as it is. */
    public static InputStream decompress(@Nullable Compression format, InputStream stored) throws IOException {
        try {
            return format == null ? stored : format.decompress(stored);
        } catch (Throwable e) {
            Cleanup.after(e, stored);
            throw e;
        }
    }

    /** Returns the format that a plug-in knows a text file to be in, whatever its name. */
    static @Nullable Compression recognize(FileStore store, String file) throws IOException {
        if (plugIns().isEmpty()) {
            return null;
        }
        try (InputStream in = store.open(file, 0)) {
            return recognize(in.readNBytes(START_BYTES));
        }
    }

    /** Returns the contents of a stream of text, decompressed if a plug-in knows its first bytes. */
    public static InputStream decompressIfRecognized(InputStream stored) throws IOException {
        byte[] start = stored.readNBytes(START_BYTES);
        PushbackInputStream whole = new PushbackInputStream(stored, START_BYTES);
        whole.unread(start);
        return requireText(decompress(recognize(start), whole));
    }

    /** Returns all the bytes of {@code content}, unless they start with a {@link Signature}. It takes them over even if it fails. */
    static InputStream requireText(InputStream content) throws IOException {
        try {
            byte[] start = content.readNBytes(Signature.BYTES);
            Signature.requireNone(start, start.length);
            PushbackInputStream whole = new PushbackInputStream(content, Signature.BYTES);
            whole.unread(start);
            return whole;
        } catch (Throwable e) {
            Cleanup.after(e, content);
            throw e;
        }
    }

    /** Returns the format that a plug-in knows by these first bytes. */
    public static @Nullable Compression recognize(byte[] start) {
        for (Compression format : plugIns()) {
            if (format.recognizes(start.clone())) {
                return format;
            }
        }
        return null;
    }
}
