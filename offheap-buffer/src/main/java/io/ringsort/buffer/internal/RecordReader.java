package io.ringsort.buffer.internal;

/**
 * Steps through the records of a source, one partition at a time. A record's bytes last until the next call that moves
 * the reader.
 */
public final class RecordReader extends RecordView implements AutoCloseable {
    /** What {@link #nextPartition} returns when no record is left. */
    public static final int END = Integer.MAX_VALUE;

    private final BlockSource source;
    private final Block block = new Block();
    private int partition = -1;

    /** The unread part of the block. It is empty while the block is {@link #waiting}. */
    private int position;

    private int limit;

    /** Whether the block is unread, because it was fetched before its partition was entered. */
    private boolean waiting;

    private boolean ended;

    /** Takes over {@code source}. */
    public RecordReader(BlockSource source) {
        this.source = source;
    }

    /** Makes {@link #next} read {@code partition}, and skip what is left of the ones before it. */
    public void enter(int partition) {
        this.partition = partition;
        position = 0;
        limit = 0;
    }

    public int partition() {
        return partition;
    }

    /** Skips the rest of this partition, and returns the next one that has records, or {@link #END}. */
    public int nextPartition() {
        position = 0;
        limit = 0;
        return fetchFrom(partition + 1) ? block.partition() : END;
    }

    /** Moves to the next record of the partition, and returns false if there is none. */
    public boolean next() {
        if (position == limit && !nextBlock()) {
            return false;
        }
        wrap(block.array(), position);
        position = end();
        return true;
    }

    /** Returns whether the last move was a {@link #next} that returned true. */
    public boolean hasRecord() {
        return position > 0;
    }

    boolean isLastOfBlock() {
        return position == limit;
    }

    private boolean nextBlock() {
        position = 0;
        limit = 0;
        if (!fetchFrom(partition) || block.partition() != partition) {
            return false;
        }
        waiting = false;
        limit = block.length();
        return true;
    }

    /** Leaves a block of {@code first} or a later partition waiting, if there is one. */
    private boolean fetchFrom(int first) {
        while (!ended && (!waiting || block.partition() < first)) {
            waiting = false;
            waiting = source.fill(block);
            ended = !waiting;
        }
        return waiting;
    }

    @Override
    public void close() {
        source.close();
    }
}
