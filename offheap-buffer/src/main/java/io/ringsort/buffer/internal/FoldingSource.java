package io.ringsort.buffer.internal;

import io.ringsort.codec.internal.ByteSink;

/** Turns each run of equal keys into one record: the first key, and the fold of the values. */
final class FoldingSource implements BlockSource {
    private final RecordReader in;
    private final Fold fold;
    private final GroupKey group;
    private final Meter meter;
    private final ByteSink folded = new ByteSink();
    private final RecordWriter writer = new RecordWriter(folded);
    private final RecordView result = new RecordView();

    private FoldingSource(BlockSource source, Fold fold, Engine engine) {
        this.fold = fold;
        in = new RecordReader(source);
        group = new GroupKey(engine.order());
        meter = engine.meter();
    }

    /** Returns {@code source} as it is if the engine has no fold. */
    static BlockSource over(BlockSource source, Engine engine) {
        Fold fold = engine.newFold();
        return fold == null ? source : new FoldingSource(source, fold, engine);
    }

    @Override
    public boolean fill(Block block) {
        if (!in.hasRecord()) {
            int partition = in.nextPartition();
            if (partition == RecordReader.END) {
                return false;
            }
            in.enter(partition);
            in.next();
        }
        block.reset(in.partition());
        long read = 0;
        do {
            read += foldGroup(block.bytes());
            block.addRecords(1);
        } while (in.hasRecord() && !block.isFull());
        meter.combined(read, block.records());
        return true;
    }

    /** Leaves the reader on the first record of the next group, and returns the size of this one. */
    private long foldGroup(ByteSink out) {
        group.set(in);
        RecordView first = group.first();
        long size = 1;
        for (; in.next() && group.matches(in); size++) {
            if (size == 1) {
                fold.start(first);
            }
            fold.add(in);
        }
        if (size == 1) {
            first.copyTo(out);
            return 1;
        }
        folded.clear(Block.TARGET_BYTES);
        writer.begin().write(first.array(), first.keyOffset(), first.keyLength());
        writer.endKey();
        fold.finish(folded);
        writer.end();
        result.wrap(folded.array(), 0);
        result.copyTo(out);
        return size;
    }

    @Override
    public void close() {
        in.close();
    }
}
