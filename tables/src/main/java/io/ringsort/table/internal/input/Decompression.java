package io.ringsort.table.internal.input;

import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.mapreduce.internal.input.Deflated;
import io.ringsort.mapreduce.internal.input.Signature;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Input;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Opens inputs, and decides what becomes of one that is compressed. */
public final class Decompression {
    private static final int START_BYTES = 16;

    /** Is shown the first bytes of each input, which is left as it is stored. If there is none, inputs are decompressed. */
    private final @Nullable BiConsumer<Input, byte[]> inspector;

    private final FileStore store;
    private volatile boolean used;

    private Decompression(@Nullable BiConsumer<Input, byte[]> inspector, FileStore store) {
        this.inspector = inspector;
        this.store = store;
    }

    /** Knows a compressed input by its first bytes, or else by its suffix, and refuses content that is not text. */
    public static Decompression on() {
        return on(FileStore.local());
    }

    /** As {@link #on()}, with the formats that a cluster's store brings. */
    public static Decompression on(FileStore store) {
        return new Decompression(null, store);
    }

    public static Decompression off(BiConsumer<Input, byte[]> inspector) {
        return new Decompression(inspector, FileStore.local());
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
        int length = Math.min(input.lookAhead(inspector == null ? START_BYTES : 1), START_BYTES);
        byte[] start = Arrays.copyOf(input.ahead(), length);
        if (inspector != null) {
            inspector.accept(input.input(), start);
        } else if (length > 0) {
            Compression known = Signature.GZIP.matches(start, length) ? Deflated.GZIP : Compressions.recognize(start);
            Compression compression = known != null ? known : Compressions.formatOf(store, input.toString());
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
            throw new TableException("cannot read " + input, e);
        }
    }
}
