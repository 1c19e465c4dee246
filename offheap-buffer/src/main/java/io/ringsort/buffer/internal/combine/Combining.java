package io.ringsort.buffer.internal.combine;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordSink;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.spi.Combiner;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.codec.internal.ByteSink;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Combiner} over a source, partition by partition. */
final class Combining implements RecordSink {
    private final Block block = new Block();
    private final RecordBuilder builder;
    private final BlockSink sink;
    private final Ledger ledger;

    /** The first failure to read or write a block. It passes through the combiner, which may catch it. */
    private @Nullable Throwable failure;

    private Combining(@Nullable SortKeyLayer layer, BlockSink sink, Ledger ledger) {
        this.sink = sink;
        this.ledger = ledger;
        builder = new RecordBuilder(block.bytes(), layer);
    }

    /**
     * Combines {@code plain}, whose records have no sort keys, into {@code sink}.
     *
     * @param layer adds sort keys to the output, if that goes back into a run
     */
    static void run(Combiner combiner, BlockSource plain, @Nullable SortKeyLayer layer, BlockSink sink, Ledger ledger) {
        Combining out = new Combining(layer, sink, ledger);
        RecordScanner in = new RecordScanner(block -> {
            boolean filled = out.unlessFailed(() -> plain.fill(block));
            ledger.combined(filled ? block.records() : 0, 0);
            return filled;
        });
        for (int partition; (partition = in.nextPartition()) != RecordScanner.END; ) {
            in.enter(partition);
            out.block.reset(partition);
            try {
                combiner.combine(in, out);
            } finally {
                out.throwFailure();
            }
            out.flush();
        }
    }

    private boolean unlessFailed(BooleanSupplier step) {
        throwFailure();
        try {
            return step.getAsBoolean();
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        }
    }

    private void throwFailure() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException e) {
            throw e;
        }
    }

    @Override
    public ByteSink begin() {
        return builder.begin();
    }

    @Override
    public void endKey() {
        builder.endKey();
    }

    @Override
    public void commit() {
        builder.end();
        builder.keep();
        block.addRecords(1);
        if (block.isFull()) {
            flush();
        }
    }

    private void flush() {
        if (block.records() > 0) {
            block.bytes().setLength(builder.start());
            ledger.combined(0, block.records());
            unlessFailed(() -> {
                sink.accept(block);
                return true;
            });
            block.reset(block.partition());
            builder.rewind();
        }
    }
}
