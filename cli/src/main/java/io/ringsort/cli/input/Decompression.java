package io.ringsort.cli.input;

import io.ringsort.cli.compression.Format;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.Input;
import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.mapreduce.internal.input.Signature;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens inputs, and decides what becomes of one that is compressed. */
public final class Decompression {
    private static final int START_BYTES = 16;

    /** Is told of an input that is left compressed. If there is none, it is decompressed. */
    private final @Nullable Consumer<String> warnings;

    private volatile boolean used;

    private Decompression(@Nullable Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Knows a compressed input by its first bytes, or else by its suffix, and refuses content that is not text. */
    public static Decompression on() {
        return new Decompression(null);
    }

    public static Decompression off(Consumer<String> warnings) {
        return new Decompression(warnings);
    }

    /** Returns whether an input has given other bytes than it stores. */
    public boolean wasUsed() {
        return used;
    }

    public OpenInput open(Input input) {
        OpenInput opened = new OpenInput(input);
        try {
            examine(opened);
            return opened;
        } catch (RuntimeException e) {
            try (opened) {
                throw e;
            }
        }
    }

    private void examine(OpenInput input) {
        // A warning is no reason to wait for more than a slow pipe has said.
        int length = Math.min(input.lookAhead(warnings == null ? START_BYTES : 1), START_BYTES);
        Format format = Format.recognize(Arrays.copyOf(input.ahead(), length));
        if (warnings != null) {
            if (format != null) {
                warnings.accept(input + " seems to be in " + format
                        + ", and its bytes are taken as they are; see --decompress");
            }
        } else if (length > 0) {
            Compression compression =
                    format != null ? format.compression() : Compressions.formatOf(FileStore.local(), input.toString());
            if (compression != null) {
                used = true;
                input.decompress(compression);
            }
            requireText(input);
        }
    }

    private static void requireText(OpenInput input) {
        try {
            int length = input.lookAhead(Signature.BYTES);
            Signature.requireNone(input.ahead(), length);
        } catch (IOException e) {
            throw new CommandException("cannot read " + input, e);
        }
    }
}
