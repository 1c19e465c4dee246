package io.ringsort;

import io.ringsort.buffer.internal.collect.PieceReader;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a parallel stream into pieces from its start on, so that all of a sort's threads can run its stages and encode its
 * elements, while equal ones still keep the stream's order.
 */
final class StreamPieces<K> {
    /** About what fits a frame. A piece with more makes its thread wait until the earlier ones are done. */
    private static final int GOOD_RECORDS = 2048;

    private static final int MIN_PIECES_PER_THREAD = 16;

    private final Codec<K> keys;
    private final long maxGrain;

    /** What is left, the earliest part on top. */
    private final ArrayDeque<Spliterator<? extends K>> parts = new ArrayDeque<>();

    /** The estimated size at which a part is a piece. An estimate may count bytes or files, so this follows the records. */
    private long grain = 1;

    StreamPieces(Spliterator<? extends K> whole, Codec<K> keys, int threads) {
        this.keys = keys;
        maxGrain = Math.max(1, Math.min(1 << 24, whole.estimateSize() / MIN_PIECES_PER_THREAD / threads));
        parts.push(whole);
    }

    /** Is called by one thread at a time, with the number of records in that one's last piece. */
    private @Nullable Spliterator<? extends K> next(long lastRecords) {
        if (lastRecords < GOOD_RECORDS / 2) {
            grain = Math.min(maxGrain, 2 * grain);
        } else if (lastRecords > 2 * GOOD_RECORDS) {
            grain = Math.max(1, grain / 2);
        }
        Spliterator<? extends K> part = parts.poll();
        for (Spliterator<? extends K> start;
                part != null && part.estimateSize() > grain && (start = part.trySplit()) != null;
                part = start) {
            parts.push(part);
        }
        return part;
    }

    PieceReader newReader() {
        return new PieceReader() {
            private @Nullable Spliterator<? extends K> piece;
            private long records = GOOD_RECORDS;

            @Override
            public boolean take(Sink out) {
                piece = next(records);
                return piece != null;
            }

            @Override
            public void read(Sink out) {
                records = 0;
                Objects.requireNonNull(piece).forEachRemaining(key -> {
                    out.add(keys, key, Codecs.NOTHING, Nothing.NOTHING);
                    records++;
                });
            }
        };
    }
}
