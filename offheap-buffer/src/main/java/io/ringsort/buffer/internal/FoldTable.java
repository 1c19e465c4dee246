package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.WordOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Folds duplicates before they reach the ring: a hash index over a collector's frame. A value is folded into the latest
 * record of its key if the result has the same length; otherwise the new record stays and becomes the latest. Either way
 * values keep their order. The index grows from frame to frame, and rests while few keys repeat.
 *
 * <pre>
 * a slot   | some bits of the hash: 11 | offset in the frame + 1: 21 |, or 0
 * </pre>
 */
final class FoldTable {
    static final int MAX_FRAME_BYTES = 3 << 19;

    private static final int OFFSET_MASK = (1 << 21) - 1;
    private static final int MIN_SLOTS = 1 << 10;
    private static final int MAX_SLOTS = 1 << 18;

    /** Bounds the work for keys that were chosen to collide. One that is not found is folded after the sort. */
    private static final int MAX_PROBES = 16;

    /** Plain frames to let pass after a poor one: about twenty times what the poor one held. */
    private static final int REST_FRAMES = 640;

    private final Fold fold;
    private final int trailerBytes;
    private final long maxCharge;
    private final RecordView added = new RecordView();
    private final RecordView earlier = new RecordView();
    private final ByteSink result = new ByteSink();
    private int[] slots = new int[MIN_SLOTS];
    private int resting;

    private FoldTable(Fold fold, int trailerBytes, long maxCharge) {
        this.fold = fold;
        this.trailerBytes = trailerBytes;
        this.maxCharge = maxCharge;
    }

    /** Returns null unless there is a fold, and equal keys can be found by their bytes. */
    static @Nullable FoldTable of(Engine engine, long maxCharge) {
        Fold fold =
                engine.order() instanceof WordOrder words && words.equalKeysHaveEqualBytes() ? engine.newFold() : null;
        return fold == null ? null : new FoldTable(fold, RingRecord.trailerBytes(engine.partitions()), maxCharge);
    }

    boolean isActive() {
        return resting == 0;
    }

    boolean isFull(int frameBytes, int frameRecords) {
        return frameRecords >= slots.length / 2
                || frameBytes >= MAX_FRAME_BYTES
                || Ring.charge(frameBytes, frameRecords) >= maxCharge;
    }

    /** Returns true if the frame's last record, at {@code start}, was folded into an earlier one and can go. */
    boolean absorb(ByteSink frame, int start, int partition) {
        byte[] bytes = frame.array();
        added.wrap(bytes, start);
        long hash = Bytes.mixWithSlack(bytes, added.keyOffset(), added.keyLength(), partition);
        int tag = (int) hash & ~OFFSET_MASK;
        int[] table = slots;
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int index = ((int) (hash >>> 40) + probe) & (table.length - 1);
            int slot = table[index];
            if (slot != 0) {
                if ((slot & ~OFFSET_MASK) != tag || !isSameKey(bytes, (slot & OFFSET_MASK) - 1, partition)) {
                    continue;
                }
                if (foldIntoEarlier(bytes)) {
                    return true;
                }
            }
            table[index] = tag | (start + 1);
            break;
        }
        return false;
    }

    private boolean isSameKey(byte[] bytes, int offset, int partition) {
        earlier.wrap(bytes, offset);
        return GroupKey.sameKeyBytes(earlier, added)
                && RingRecord.partition(Bytes.getLong(bytes, earlier.end()), trailerBytes) == partition;
    }

    private boolean foldIntoEarlier(byte[] bytes) {
        result.clear(Block.TARGET_BYTES);
        fold.start(earlier);
        fold.add(added);
        fold.finish(result);
        int length = result.length();
        if (length != earlier.valueLength()) {
            return false;
        }
        if (length == Long.BYTES) {
            Bytes.putLong(bytes, earlier.valueOffset(), Bytes.getLong(result.array(), 0));
        } else {
            System.arraycopy(result.array(), 0, bytes, earlier.valueOffset(), length);
        }
        return true;
    }

    /** Forgets a frame that has been published, in which {@code folded} records went and {@code kept} stayed. */
    void nextFrame(long folded, int kept) {
        if (resting > 0) {
            resting--;
        } else if (kept >= slots.length / 2 && slots.length < MAX_SLOTS) {
            slots = new int[4 * slots.length];
        } else {
            Arrays.fill(slots, 0);
            resting = folded < kept / 2 ? REST_FRAMES : 0;
        }
    }

    void release() {
        slots = new int[1];
    }
}
