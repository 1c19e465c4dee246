package io.ringsort;

import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.buffer.internal.support.OverlapGuard;
import io.ringsort.codec.internal.KeyOrder;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** One pass over blocks of records, for users' iterators: it looks ahead, refuses two callers at once, and keeps its first failure. */
final class Cursor {
    private final RecordScanner reader;
    private final @Nullable Reading<?, ?> sort;
    private final OverlapGuard users = new OverlapGuard();

    /** Whether the reader has been moved to a record that nobody has taken yet, or to the end. */
    private boolean ahead;

    private @Nullable Throwable failure;

    /** @param sort whose closing ends the pass, if the blocks come from one */
    Cursor(BlockSource blocks, @Nullable Reading<?, ?> sort) {
        this(new RecordScanner(blocks), sort);
    }

    Cursor(RecordScanner reader, @Nullable Reading<?, ?> sort) {
        this.sort = sort;
        this.reader = reader;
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
        if (sort != null) {
            sort.checkOpen();
        }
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

    /**
     * Takes a step for a user, who may have shared an iterator between threads by mistake. A step that throws may have passed a
     * record, so every later one throws too.
     */
    <T extends @Nullable Object> T step(Supplier<T> step) {
        enter();
        try {
            return step.get();
        } catch (Throwable e) {
            fail(e);
            throw e;
        } finally {
            users.leave();
        }
    }

    private void enter() {
        if (sort != null) {
            sort.checkOpen();
        }
        if (failure != null) {
            throw Cleanup.unchecked(failure);
        }
        if (!users.tryEnter()) {
            if (sort != null) {
                sort.runs().refuseCallback();
            }
            throw new IllegalStateException("a sorted result is being read already, by a codec or by a second thread");
        }
    }

    private void fail(Throwable cause) {
        failure = cause;
        if (sort != null) {
            sort.runs().fail(cause);
        }
    }

    /** Its calls are {@linkplain #step steps}, written out because each record takes them. */
    <T> Iterator<T> iterator(Function<RecordView, T> decode) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                enter();
                try {
                    return Cursor.this.hasNext();
                } catch (Throwable e) {
                    fail(e);
                    throw e;
                } finally {
                    users.leave();
                }
            }

            @Override
            public T next() {
                enter();
                try {
                    if (Cursor.this.hasNext()) {
                        ahead = false;
                        return decode.apply(reader);
                    }
                } catch (Throwable e) {
                    fail(e);
                    throw e;
                } finally {
                    users.leave();
                }
                throw new NoSuchElementException();
            }
        };
    }
}
