package io.ringsort.buffer.internal.record;

import java.util.ArrayDeque;

/** Blocks that finished merges and writes leave to the next, so that there are only as many as are in use at once. */
public final class BlockPool {
    private final ArrayDeque<Block> spare = new ArrayDeque<>();

    public synchronized Block take() {
        return spare.isEmpty() ? new Block() : spare.pop();
    }

    public synchronized void give(Block block) {
        block.reset(0); // lets go of a huge record
        spare.push(block);
    }
}
