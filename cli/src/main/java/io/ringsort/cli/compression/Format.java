package io.ringsort.cli.compression;

import io.ringsort.mapreduce.Compression;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The plug-ins, by the names of their tools and the first bytes of their files. */
public enum Format {
    GZIP("\u001f\u008b"),
    /** A text may start with BZh too, so this takes in the mark of a first block, or of the end, after the block size. */
    BZIP2("BZh?1AY&SY", "BZh?\u0017rE8P"),
    XZ("\u00fd7zXZ\0"),
    ZSTD("(\u00b5/\u00fd");

    /** In Latin-1, with ? for any byte. The libraries know them too, but loading those would slow every sort's start. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> starts;

    Format(String... starts) {
        this.starts = List.of(starts);
    }

    public static @Nullable Format named(String name) {
        for (Format format : values()) {
            if (format.toString().equals(name)) {
                return format;
            }
        }
        return null;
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
        for (String known : starts) {
            int same = 0;
            while (same < Math.min(known.length(), start.length)
                    && (known.charAt(same) == '?' || known.charAt(same) == (start[same] & 0xff))) {
                same++;
            }
            if (same == known.length()) {
                return true;
            }
        }
        return false;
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
