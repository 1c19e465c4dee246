package io.ringsort.cli.compression;

import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.internal.input.Signature;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The plug-ins, by the names of their tools, their suffixes and their first bytes. Asking loads none of their libraries. */
public enum Format {
    GZIP(".gz", Signature.GZIP),
    BZIP2(".bz2", Signature.BZIP2),
    XZ(".xz", Signature.XZ),
    ZSTD(".zst", Signature.ZSTD);

    final String suffix;
    private final Signature signature;

    Format(String suffix, Signature signature) {
        this.suffix = suffix;
        this.signature = signature;
    }

    /** Takes a tool's name or a suffix, in any case: {@code zstd}, {@code zst} or {@code .zst}. */
    public static @Nullable Format named(String name) {
        String suffix = name.startsWith(".") ? name : "." + name;
        for (Format format : values()) {
            if (suffix.equalsIgnoreCase(format.suffix) || suffix.equalsIgnoreCase("." + format)) {
                return format;
            }
        }
        return null;
    }

    /** Returns the format that the end of a file's name promises, if any. */
    public static @Nullable Format ofFileName(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? null : named(name.substring(dot));
    }

    /** Returns the format of a file whose first 16 bytes, or all that it has, are {@code start}. */
    public static @Nullable Format recognize(byte[] start) {
        for (Format format : values()) {
            if (format.recognizes(start)) {
                return format;
            }
        }
        return null;
    }

    boolean recognizes(byte[] start) {
        return signature.matches(start, start.length);
    }

    public Compression compression() {
        return switch (this) {
            case GZIP -> new Gzip();
            case BZIP2 -> new Bzip2();
            case XZ -> new Xz();
            case ZSTD -> new Zstd();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
