package io.ringsort;

import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.task.OneAtATime;
import io.ringsort.codec.internal.KeyOrder;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** One pass over blocks of records, for users' iterators: it looks ahead, and refuses two callers at once. */
final class Cursor {
    private final RecordScanner reader;
    private final @Nullable MergedRuns sort;
    private final OneAtATime users = new OneAtATime();

    /** Whether the reader has been moved to a record that nobody has taken yet, or to the end. */
    private boolean ahead;

    /** @param sort whose closing ends the pass, if the blocks come from one */
    Cursor(BlockSource blocks, @Nullable MergedRuns sort) {
        this.sort = sort;
        reader = new RecordScanner(blocks);
        reader.enter(0);
    }

    static <T> Stream<T> stream(Iterator<T> iterator) {
        return StreamSupport.stream(
                Spliterators.spliteratorUnknownSize(iterator, Spliterator.ORDERED | Spliterator.NONNULL), false);
    }

    /** Returns the record that was found last. */
    RecordView peek() {
        return reader;
    }

    /** Returns the same records by group, instead of through {@link #hasNext} and {@link #take}. */
    GroupScanner groups(KeyOrder grouping) {
        return new GroupScanner(reader, grouping);
    }

    boolean hasNext() {
        checkOpen();
        if (!ahead) {
            reader.next();
            ahead = true;
        }
        return reader.hasRecord();
    }

    RecordView take() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        ahead = false;
        return reader;
    }

    private void checkOpen() {
        if (sort != null) {
            sort.checkOpen();
        }
    }

    /** Keeps other callers out until {@link #leave}: an iterator may be shared between threads by mistake. */
    void enter() {
        checkOpen();
        if (!users.tryEnter()) {
            if (sort != null) {
                sort.refuseCallback();
            }
            throw new IllegalStateException("a sorted result is being read already, by a codec or by a second thread");
        }
    }

    void leave() {
        users.leave();
    }

    <T> Iterator<T> iterator(Function<RecordView, T> decode) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                enter();
                try {
                    return Cursor.this.hasNext();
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
}
