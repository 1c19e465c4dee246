package io.ringsort;

import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortHandle;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.internal.GroupHistory;
import io.ringsort.internal.file.Contents;
import io.ringsort.internal.file.Saving;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one pass over a sort's result, in whichever form it is asked for. */
final class Reading<K, V> {
    private static final long UNKNOWN = -1;

    private final MergedRuns runs;
    private final SortHandle handle;
    private final SortPlan<K, V> plan;
    private final BlockSource limited;
    private final SourceMerge.@Nullable Name source;
    private final ByteSource keySource = new ByteSource();
    private final ByteSource valueSource = new ByteSource();
    private final AtomicBoolean started = new AtomicBoolean();

    // Written by the reader, and read by any thread.
    private volatile long size;
    private volatile long read;
    private volatile boolean ended;

    /**
     * @param added how many records went in, if that is known
     * @param source null unless it reads one source that is said to be sorted
     */
    Reading(
            MergedRuns runs,
            SortHandle handle,
            SortPlan<K, V> plan,
            OptionalLong added,
            SourceMerge.@Nullable Name source) {
        this.source = source;
        this.handle = handle;
        this.runs = runs;
        this.plan = plan;
        limited = plan.select(runs.openWithSortKeys());
        boolean known = added.isPresent() && (plan.folds() == null || Math.min(added.getAsLong(), plan.limit()) <= 1);
        size = known ? Math.min(added.getAsLong(), plan.limit()) : UNKNOWN;
    }

    SortPlan<K, V> plan() {
        return plan;
    }

    /** Throws if the sort has failed, or its user has closed it. */
    void checkOpen() {
        handle.checkOpen(runs);
    }

    MergedRuns runs() {
        return runs;
    }

    /** Returns whether its order is known only as far as it has been read. */
    boolean isPresorted() {
        return source != null;
    }

    /** Makes it a side of a join, and returns what closing the join does to it. A sorter stays its user's to close. */
    Runnable joinAs(String side) {
        if (source == null) {
            return () -> {};
        }
        source.role = "the " + side + " side of the join";
        return this::close;
    }

    void close() {
        handle.close();
    }

    OptionalLong size() {
        long records = size;
        return records == UNKNOWN ? OptionalLong.empty() : OptionalLong.of(records);
    }

    SortProgress progress() {
        if (ended) {
            return new SortProgress(SortProgress.Phase.DONE, OptionalDouble.of(1));
        }
        long records = size;
        return new SortProgress(
                SortProgress.Phase.READING,
                records > 0 ? OptionalDouble.of((double) read / (double) records) : OptionalDouble.empty());
    }

    K key(RecordView record) {
        return keyBytes(record).decode(plan.keys());
    }

    V value(RecordView record) {
        return valueBytes(record).decode(plan.values());
    }

    Map.Entry<K, V> entry(RecordView record) {
        return Map.entry(key(record), value(record));
    }

    K lentKey(RecordView record) {
        return keyBytes(record).decodeReusing(plan.keys());
    }

    V lentValue(RecordView record) {
        return valueBytes(record).decodeReusing(plan.values());
    }

    private ByteSource keyBytes(RecordView record) {
        return keySource.wrap(record.array(), record.keyOffset(), record.keyLength());
    }

    private ByteSource valueBytes(RecordView record) {
        return valueSource.wrap(record.array(), record.valueOffset(), record.valueLength());
    }

    private BlockSource blocks() {
        checkOpen();
        if (started.getAndSet(true)) {
            throw new IllegalStateException("a sorted result can be read only once");
        }
        return new Counted();
    }

    Cursor cursor() {
        return new Cursor(new RecordScanner(blocks(), SortKeyLayer.of(plan.order())), this);
    }

    void forEach(Consumer<RecordView> action) {
        for (Cursor records = cursor(); records.hasNext(); ) {
            action.accept(records.take());
        }
    }

    /** Returns the groups of {@code groupBy}, or else the ties of the sort's order, which its sort keys show without a comparator. */
    <T> Iterable<Group<K, T>> groups(Function<RecordView, T> member) {
        KeyOrder grouping = plan.grouping();
        if (grouping != null) {
            return () -> new GroupIterator<>(cursor(), grouping, null, this::key, member);
        }
        UnaryOperator<RecordView> unwrap = plan.newUnwrapper();
        return () -> new GroupIterator<>(
                new Cursor(blocks(), this),
                SortKeyLayer.stored(plan.order()),
                null,
                stored -> key(unwrap.apply(stored)),
                stored -> member.apply(unwrap.apply(stored)));
    }

    /** Returns the groups of another order, which may not suit the sort's. */
    <T> Iterable<Group<K, T>> groups(RawComparator comparator, Function<RecordView, T> member) {
        KeyOrder grouping = KeyOrder.grouping(plan.keys(), Objects.requireNonNull(comparator, "grouping"));
        return () -> new GroupIterator<>(cursor(), grouping, new GroupHistory(grouping), this::key, member);
    }

    void saveTo(Path file) {
        Saving.save(
                file,
                Contents.of(plan.keys(), plan.values()),
                plan.settings().compress(),
                () -> SortKeyLayer.unwrap(blocks(), plan.order()));
    }

    /** Frees the sort, of whose records no more are wanted. */
    void end() {
        limited.close();
        ended = true;
        handle.endOf(runs);
    }

    /** A block counts once the reader comes back for the next. */
    private final class Counted implements BlockSource {
        private long handedOut;

        @Override
        public boolean fill(Block block) {
            read = handedOut;
            if (limited.fill(block)) {
                handedOut += block.records();
                handle.keepOpen();
                return true;
            }
            size = handedOut;
            end();
            return false;
        }
    }
}
