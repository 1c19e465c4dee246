package io.ringsort;

import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.KeyOrder;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a reading's groups as users see them, and refuses one that is read twice, too late or by two at once. */
final class GroupIterator<K, T> implements Iterator<Group<K, T>> {
    private final Cursor cursor;
    private final GroupScanner groups;
    private final Function<RecordView, K> key;
    private final Function<RecordView, T> member;
    private @Nullable Members current;

    GroupIterator(Cursor cursor, KeyOrder grouping, Function<RecordView, K> key, Function<RecordView, T> member) {
        this.cursor = cursor;
        groups = cursor.groups(grouping);
        this.key = key;
        this.member = member;
    }

    @Override
    public boolean hasNext() {
        cursor.enter();
        try {
            leaveGroup();
            return groups.hasGroup();
        } finally {
            cursor.leave();
        }
    }

    @Override
    public Group<K, T> next() {
        cursor.enter();
        try {
            leaveGroup();
            if (!groups.hasGroup()) {
                throw new NoSuchElementException();
            }
            Members next = new Members(key.apply(cursor.peek()));
            groups.nextGroup();
            current = next;
            return next;
        } finally {
            cursor.leave();
        }
    }

    private void leaveGroup() {
        if (current != null) {
            current.skipped = groups.hasMember();
            current = null;
        }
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
            if (skipped) {
                throw new IllegalStateException("a group must be read before the next one is asked for");
            }
            return current == this && groups.hasMember();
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
                    cursor.enter();
                    try {
                        return hasMember();
                    } finally {
                        cursor.leave();
                    }
                }

                @Override
                public T next() {
                    cursor.enter();
                    try {
                        if (!hasMember()) {
                            throw new NoSuchElementException();
                        }
                        return member.apply(groups.take());
                    } finally {
                        cursor.leave();
                    }
                }
            };
        }
    }
}
