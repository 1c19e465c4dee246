package io.ringsort;

import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.internal.GroupHistory;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a reading's groups as users see them, and refuses one that is read twice, too late or by two at once. */
final class GroupIterator<K, T> implements Iterator<Group<K, T>> {
    private static final int MAX_SHOWN_CHARS = 200;

    private final Cursor cursor;
    private final GroupScanner groups;
    private final @Nullable GroupHistory history;
    private final Function<RecordView, K> key;
    private final Function<RecordView, T> member;
    private @Nullable Members current;

    /** @param history null if the sort has put equal keys side by side */
    GroupIterator(
            Cursor cursor,
            KeyOrder grouping,
            @Nullable GroupHistory history,
            Function<RecordView, K> key,
            Function<RecordView, T> member) {
        this.cursor = cursor;
        groups = cursor.groups(grouping);
        this.history = history;
        this.key = key;
        this.member = member;
    }

    @Override
    public boolean hasNext() {
        return cursor.step(this::hasGroup);
    }

    @Override
    public Group<K, T> next() {
        return present(cursor.step(() -> hasGroup() ? nextGroup() : null));
    }

    private boolean hasGroup() {
        if (current != null) {
            current.skipped = groups.hasMember();
            current = null;
        }
        return groups.hasGroup();
    }

    private Members nextGroup() {
        Members next = new Members(key.apply(cursor.peek()));
        if (history != null && !history.add(cursor.peek())) {
            throw cameBack(next.key());
        }
        groups.nextGroup();
        current = next;
        return next;
    }

    private static IllegalArgumentException cameBack(Object key) {
        String shown = key.toString();
        return new IllegalArgumentException(
                "the group of " + shown.substring(0, Math.min(shown.length(), MAX_SHOWN_CHARS))
                        + " has come before, so the records are not sorted by what they are grouped by; start the sort's order with the"
                        + " grouping, as groupBy on the builder does");
    }

    /** Asking for too much is no failure of the sort, and so is not thrown inside a step. */
    private static <T> T present(@Nullable T next) {
        if (next == null) {
            throw new NoSuchElementException();
        }
        return next;
    }

    private final class Members implements Group<K, T> {
        private final K firstKey;
        private boolean iterated;
        private boolean skipped;

        Members(K firstKey) {
            this.firstKey = firstKey;
        }

        @Override
        public K key() {
            return firstKey;
        }

        @Override
        public Stream<T> stream() {
            return Cursor.stream(iterator());
        }

        private boolean hasMember() {
            return current == this && groups.hasMember();
        }

        private void refuseIfSkipped() {
            if (skipped) {
                throw new IllegalStateException("a group must be read before the next one is asked for");
            }
        }

        @Override
        public Iterator<T> iterator() {
            if (iterated) {
                throw new IllegalStateException("a group can be read only once");
            }
            iterated = true;
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    boolean found = cursor.step(Members.this::hasMember);
                    refuseIfSkipped();
                    return found;
                }

                @Override
                public T next() {
                    T next = cursor.step(() -> hasMember() ? member.apply(groups.take()) : null);
                    refuseIfSkipped();
                    return present(next);
                }
            };
        }
    }
}
