package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.Bytes;
import org.jspecify.annotations.Nullable;

/** The first so many records of a source. */
public final class FirstRecords implements BlockSource {
    private final BlockSource source;
    private long left;
    private long cutOff;
    private byte @Nullable [] last;

    public FirstRecords(BlockSource source, long count) {
        this.source = source;
        left = count;
    }

    @Override
    public boolean fill(Block block) {
        if (left == 0 || !source.fill(block)) {
            return false;
        }
        if (block.records() >= left) {
            cutOff = block.records() - left;
            block.keep(0, (int) left);
            last = block.copyOfLastRecord();
        }
        left -= block.records();
        return true;
    }

    /** Returns the record that completed the count, with {@link Bytes#SLACK}, or null if the source had too few. */
    public byte @Nullable [] last() {
        return last;
    }

    /** Reads the rest of the source, and returns how many records were not handed on. */
    public long dropRest(Block spare) {
        while (source.fill(spare)) {
            cutOff += spare.records();
        }
        return cutOff;
    }

    @Override
    public void close() {
        source.close();
    }
}
