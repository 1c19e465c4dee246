package io.ringsort;

import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.task.OneAtATime;
import io.ringsort.codec.Codec;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyOrder;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The one pass over a sorter's result, in whichever form it is asked for. */
final class Reading {
    private final MergedRuns runs;
    private final KeyOrder order;
    private final RecordScanner reader;
    private final ByteSource keySource = new ByteSource();
    private final ByteSource valueSource = new ByteSource();
    private final OneAtATime users = new OneAtATime();
    private final AtomicBoolean started = new AtomicBoolean();

    /** Whether the reader has been moved to a record that nobody has taken yet, or to the end. */
    private boolean ahead;

    Reading(MergedRuns runs, KeyOrder order) {
        this.runs = runs;
        this.order = order;
        reader = new RecordScanner(runs.openOnce(same -> same));
        reader.enter(0);
    }

    static <T> Stream<T> stream(Iterator<T> iterator) {
        return StreamSupport.stream(
                Spliterators.spliteratorUnknownSize(iterator, Spliterator.ORDERED | Spliterator.NONNULL), false);
    }

    KeyOrder order() {
        return order;
    }

    <K> K key(Codec<K> codec, RecordView record) {
        return keyBytes(record).decode(codec);
    }

    <V> V value(Codec<V> codec, RecordView record) {
        return valueBytes(record).decode(codec);
    }

    ByteSource keyBytes(RecordView record) {
        return keySource.wrap(record.array(), record.keyOffset(), record.keyLength());
    }

    ByteSource valueBytes(RecordView record) {
        return valueSource.wrap(record.array(), record.valueOffset(), record.valueLength());
    }

    private void start() {
        runs.checkOpen();
        if (started.getAndSet(true)) {
            throw new IllegalStateException("a sorted result can be read only once");
        }
    }

    private boolean hasNext() {
        runs.checkOpen();
        if (!ahead) {
            reader.next();
            ahead = true;
        }
        return reader.hasRecord();
    }

    /** Returns the record that was found last. */
    RecordView peek() {
        return reader;
    }

    private RecordView take() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        ahead = false;
        return reader;
    }

    /** Keeps other callers out until {@link #leave}: an iterator may be shared between threads by mistake. */
    void enter() {
        runs.checkOpen();
        if (!users.tryEnter()) {
            runs.refuseCallback();
            throw new IllegalStateException("a sorted result is being read already, by a codec or by a second thread");
        }
    }

    void leave() {
        users.leave();
    }

    void forEach(Consumer<RecordView> action) {
        start();
        while (hasNext()) {
            action.accept(take());
        }
    }

    <T> Iterator<T> iterator(Function<RecordView, T> decode) {
        start();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                enter();
                try {
                    return Reading.this.hasNext();
                } finally {
                    leave();
                }
            }

            @Override
            public T next() {
                enter();
                try {
                    return decode.apply(take());
                } finally {
                    leave();
                }
            }
        };
    }

    <K, T> Iterable<Group<K, T>> groups(
            KeyOrder grouping, Function<RecordView, K> key, Function<RecordView, T> member) {
        return () -> {
            start();
            return new GroupIterator<>(this, new GroupScanner(reader, grouping), key, member);
        };
    }
}
