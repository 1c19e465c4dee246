package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Combiner} over a source, partition by partition. */
final class Combining implements RecordSink {
    private final Block block = new Block();
    private final RecordWriter writer;
    private final BlockSink sink;
    private final Meter meter;

    /** The first failure to read or write a block. It passes through the combiner, which may catch it. */
    private @Nullable Throwable failure;

    private Combining(@Nullable SortKeyLayer layer, BlockSink sink, Meter meter) {
        this.sink = sink;
        this.meter = meter;
        writer = new RecordWriter(block.bytes(), layer);
    }

    /**
     * Combines {@code plain}, whose records have no sort keys, into {@code sink}.
     *
     * @param layer adds sort keys to the output, if that goes back into a run
     */
    static void run(Combiner combiner, BlockSource plain, @Nullable SortKeyLayer layer, BlockSink sink, Meter meter) {
        Combining out = new Combining(layer, sink, meter);
        RecordReader in = new RecordReader(block -> {
            boolean filled = out.unlessFailed(() -> plain.fill(block));
            meter.combined(filled ? block.records() : 0, 0);
            return filled;
        });
        for (int partition; (partition = in.nextPartition()) != RecordReader.END; ) {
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
        return writer.begin();
    }

    @Override
    public void endKey() {
        writer.endKey();
    }

    @Override
    public void commit() {
        writer.end();
        writer.keep();
        block.addRecords(1);
        if (block.isFull()) {
            flush();
        }
    }

    private void flush() {
        if (block.records() > 0) {
            block.bytes().setLength(writer.start());
            meter.combined(0, block.records());
            unlessFailed(() -> {
                sink.accept(block);
                return true;
            });
            block.reset(block.partition());
            writer.rewind();
        }
    }
}
