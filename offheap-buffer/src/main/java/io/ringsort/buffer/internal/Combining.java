package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Combiner} over a source, partition by partition. */
final class Combining implements RecordSink {
    private final Block block = new Block();
    private final RecordWriter writer;
    private final BlockSink sink;
    private final Meter meter;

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
            boolean filled = plain.fill(block);
            meter.combined(filled ? block.records() : 0, 0);
            return filled;
        });
        for (int partition; (partition = in.nextPartition()) != RecordReader.END; ) {
            in.enter(partition);
            out.block.reset(partition);
            combiner.combine(in, out);
            out.flush();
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
            sink.accept(block);
            block.reset(block.partition());
            writer.rewind();
        }
    }
}
