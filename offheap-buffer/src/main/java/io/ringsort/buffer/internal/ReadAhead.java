package io.ringsort.buffer.internal;

import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reads a source in a task, a little ahead of its consumer. They pass a small ring of batches between them. The task ends
 * when the ring is full rather than wait, and the consumer forks another; if no worker takes that, it runs it itself.
 */
final class ReadAhead implements BlockSource {
    static final int BATCH_BYTES = 256 << 10;

    private static final int BATCHES = 4;
    private static final int BLOCKS_PER_BATCH = BATCH_BYTES / Block.TARGET_BYTES;

    private final BlockSource source;
    private final Crew crew;
    private final Phase phase;
    private final Queue<Block> spareBlocks;
    private final Crew.Tasks tasks;
    private final Block[] blocks = new Block[BATCHES * BLOCKS_PER_BATCH];

    /** Blocks in each batch. One with none ends the source. */
    private final int[] sizes = new int[BATCHES];

    /** Batches that the task has filled. */
    private final AtomicLong filled = new AtomicLong();

    /** Batches that the consumer has finished with. */
    private final AtomicLong consumed = new AtomicLong();

    private volatile boolean ended;
    private int nextInBatch;

    /** Guarded by this, as the source is. */
    private boolean closed;

    ReadAhead(BlockSource source, Crew crew, Phase phase, Queue<Block> spareBlocks) {
        this.phase = phase;
        this.spareBlocks = spareBlocks;
        this.source = source;
        this.crew = crew;
        tasks = crew.newTasks();
        Arrays.setAll(blocks, i -> Objects.requireNonNullElseGet(spareBlocks.poll(), Block::new));
    }

    @Override
    public boolean fill(Block block) {
        while (nextInBatch == 0 && consumed.get() == filled.get()) {
            keepReading();
            crew.helpUntil(() -> consumed.get() < filled.get() || tasks.isDone());
        }
        int batch = (int) (consumed.get() % BATCHES);
        if (sizes[batch] == 0) {
            return false;
        }
        block.takeFrom(blocks[batch * BLOCKS_PER_BATCH + nextInBatch]);
        if (++nextInBatch == sizes[batch]) {
            nextInBatch = 0;
            consumed.incrementAndGet();
            keepReading();
        }
        return true;
    }

    private void keepReading() {
        if (!ended && tasks.isDone()) {
            tasks.fork(phase, this::read);
        }
    }

    private void read() {
        while (!ended && filled.get() - consumed.get() < BATCHES) {
            int batch = (int) (filled.get() % BATCHES);
            sizes[batch] = fillBatch(batch * BLOCKS_PER_BATCH);
            crew.announce(filled::incrementAndGet);
            ended = sizes[batch] == 0;
        }
    }

    private synchronized int fillBatch(int first) {
        int count = 0;
        for (int bytes = 0; !closed && count < BLOCKS_PER_BATCH && bytes < BATCH_BYTES; count++) {
            if (!source.fill(blocks[first + count])) {
                break;
            }
            bytes += blocks[first + count].length();
        }
        return count;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            for (Block block : blocks) {
                block.reset(0);
                spareBlocks.offer(block);
            }
        }
        source.close();
    }
}
