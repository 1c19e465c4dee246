package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.BlockSource;
import java.util.concurrent.atomic.AtomicBoolean;

/** Sources that continue one another, and can be read side by side. */
interface Ranges {
    /** Any thread may ask. */
    boolean hasNext();

    /**
     * Is called by one thread at a time. Closing the source says that it, and all before it, have been handed on.
     *
     * @param bytes about how large it should be
     */
    BlockSource next(long bytes);

    /** Returns ranges of which {@code whole} is the only one. */
    static Ranges of(BlockSource whole) {
        AtomicBoolean left = new AtomicBoolean(true);
        return new Ranges() {
            @Override
            public boolean hasNext() {
                return left.get();
            }

            @Override
            public BlockSource next(long bytes) {
                left.set(false);
                return whole;
            }
        };
    }
}
