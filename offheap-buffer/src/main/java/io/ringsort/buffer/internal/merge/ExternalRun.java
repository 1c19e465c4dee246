package io.ringsort.buffer.internal.merge;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.spill.BlockReader;
import io.ringsort.buffer.internal.spill.Run;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A sorted source that is not the engine's own, as a run. It is opened by the merge that reads it: once, and whole. */
public final class ExternalRun implements Run, AutoCloseable {
    private final Supplier<BlockSource> opener;
    private final long bytes;
    private @Nullable BlockSource source;
    private long records;

    /** @param bytes about how large it is */
    public ExternalRun(Supplier<BlockSource> opener, long bytes) {
        this.opener = opener;
        this.bytes = bytes;
    }

    /** Returns how many have been read. */
    @Override
    public long records() {
        return records;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public int largestBlock() {
        return Block.TARGET_BYTES;
    }

    @Override
    public long end() {
        return 1;
    }

    @Override
    public Reader read(long from, long to, BlockReader blocks) {
        BlockSource opened = opener.get();
        source = opened;
        return new Reader() {
            @Override
            public boolean fill(Block block) {
                if (source == null || !opened.fill(block)) {
                    ExternalRun.this.close();
                    return false;
                }
                records += block.records();
                return true;
            }

            @Override
            public long position() {
                throw cannotSeek();
            }
        };
    }

    @Override
    public long startOf(int partition, BlockReader blocks) {
        throw cannotSeek();
    }

    @Override
    public BlockSource fences(long from, BlockReader blocks) {
        throw cannotSeek();
    }

    private static IllegalStateException cannotSeek() {
        return new IllegalStateException("a source from outside can only be read whole");
    }

    @Override
    public void close() {
        BlockSource opened = source;
        source = null;
        if (opened != null) {
            opened.close();
        }
    }
}
