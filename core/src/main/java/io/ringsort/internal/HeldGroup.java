package io.ringsort.internal;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.WordOrder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The values of one group, to be read again and again. A large one goes through a small sort in which all keys tie. */
public final class HeldGroup implements AutoCloseable {
    private static final int MAX_HEAP_BYTES = 512 << 10;
    private static final int SORT_MB = 8;

    private final SortSettings settings;
    private final Block small = new Block();
    private final RecordView view = new RecordView();

    // Guarded by this, since the sorter may be closed from any thread.
    private @Nullable SortBuffer large;
    private boolean closed;

    private @Nullable MergedRuns finished;

    public HeldGroup(SortSettings settings) {
        this.settings = settings;
    }

    public boolean isEmpty() {
        return small.records() == 0;
    }

    /** The first records stay on the heap, and come before the others. */
    public void add(RecordView record) {
        if (small.length() < MAX_HEAP_BYTES) {
            record.copyTo(small.bytes());
            small.addRecords(1);
            return;
        }
        Collector rest = large().collector();
        ByteSink out = rest.begin();
        rest.endKey();
        out.write(record.array(), record.valueOffset(), record.valueLength());
        rest.commit();
    }

    private synchronized SortBuffer large() {
        if (closed) {
            throw new IllegalStateException("the sort is closed");
        }
        if (large == null) {
            large = Engine.builder(
                            WordOrder.NOTHING, Settings.resolve(settings.sortMb(SORT_MB), System.getProperties()))
                    .openBuffer();
        }
        return large;
    }

    private synchronized boolean hasLarge() {
        return large != null;
    }

    /** Ends adding, and returns a reader that is before the first record. */
    public RecordScanner open() {
        if (finished == null && hasLarge()) {
            finished = large().finish();
        }
        BlockSource rest = finished == null ? block -> false : finished.open(0, 1, false);
        boolean[] begun = {false};
        RecordScanner reader = new RecordScanner(block -> {
            if (begun[0]) {
                return rest.fill(block);
            }
            begun[0] = true;
            block.reset(0);
            block.bytes().write(small.array(), 0, small.length());
            block.addRecords(small.records());
            return true;
        });
        reader.enter(0);
        return reader;
    }

    /** Ends adding, and shows each record. A small group takes no allocation. */
    public void forEach(Consumer<RecordView> action) {
        if (small.length() < MAX_HEAP_BYTES) {
            for (int at = 0; at < small.length(); at = view.end()) {
                view.wrap(small.array(), at);
                action.accept(view);
            }
            return;
        }
        for (RecordScanner records = open(); records.next(); ) {
            action.accept(records);
        }
    }

    public synchronized void clear() {
        small.reset(0);
        finished = null;
        if (large != null) {
            large.close();
            large = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (large != null) {
            large.close();
        }
    }
}
