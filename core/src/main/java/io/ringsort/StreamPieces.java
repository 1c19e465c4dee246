package io.ringsort;

import io.ringsort.buffer.SortStatistics;
import io.ringsort.buffer.internal.spi.PieceReader;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Spliterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a parallel stream into pieces from its start on, so that all of a sort's threads can run its stages and encode its
 * elements, while equal ones still keep the stream's order.
 */
final class StreamPieces<K> {
    /** About what fits a frame. A piece with more makes its thread wait until the earlier ones are done. */
    private static final int GOOD_RECORDS = 2048;

    private static final int MIN_PIECES_PER_THREAD = 16;

    /** The heap that is allowed for each element of a batch, unless its record is large. */
    private static final long MIN_HEAP_PER_ELEMENT = 8 << 10;

    /** An object is larger than its record, and two batches may be in use at once. */
    private static final int HEAP_PER_RECORD_BYTE = 16;

    private final Codec<K> keys;
    private final Supplier<SortStatistics> statistics;
    private final long maxPieceSize;

    /** What is left, the earliest part on top. */
    private final ArrayDeque<Spliterator<? extends K>> parts = new ArrayDeque<>();

    /** The estimated size at which a part is a piece. An estimate may count bytes or files, so this follows the records. */
    private long pieceSize = 1;

    /** A part that is split by reading a batch of its elements onto the heap, as an iterator's is. Each batch is larger than the last. */
    private @Nullable Spliterator<? extends K> batching;

    private long lastBatch;

    StreamPieces(Spliterator<? extends K> whole, Codec<K> keys, int threads, Supplier<SortStatistics> statistics) {
        this.statistics = statistics;
        this.keys = keys;
        maxPieceSize = Math.max(1, Math.min(1 << 24, whole.estimateSize() / MIN_PIECES_PER_THREAD / threads));
        parts.push(whole);
    }

    /** Is called by one thread at a time, with the number of records in that one's last piece. */
    private @Nullable Spliterator<? extends K> next(long lastRecords) {
        if (lastRecords < GOOD_RECORDS / 2) {
            pieceSize = Math.min(maxPieceSize, 2 * pieceSize);
        } else if (lastRecords > 2 * GOOD_RECORDS) {
            pieceSize = Math.max(1, pieceSize / 2);
        }
        Spliterator<? extends K> part = parts.poll();
        for (Spliterator<? extends K> start;
                part != null && maySplit(part) && (start = part.trySplit()) != null;
                part = start) {
            parts.push(part);
            if (start.estimateSize() < part.estimateSize() / 4) {
                batching = part;
                lastBatch = start.estimateSize();
            }
        }
        return part;
    }

    /** Once batches threaten the heap, the rest is one piece, which one thread streams. */
    private boolean maySplit(Spliterator<? extends K> part) {
        return part.estimateSize() > pieceSize && (part != batching || lastBatch < maxBatch());
    }

    private long maxBatch() {
        SortStatistics soFar = statistics.get();
        long recordBytes = soFar.bytes() / Math.max(1, soFar.records());
        return Runtime.getRuntime().maxMemory() / Math.max(MIN_HEAP_PER_ELEMENT, HEAP_PER_RECORD_BYTE * recordBytes);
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
