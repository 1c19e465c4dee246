package io.ringsort;

import io.ringsort.buffer.internal.record.GroupKey;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.KeyOrder;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts a reading into groups, without holding more than a group's first record. */
final class GroupIterator<K, T> implements Iterator<Group<K, T>> {
    private final Reading reading;
    private final GroupKey groupKey;
    private final Function<RecordView, K> key;
    private final Function<RecordView, T> member;
    private @Nullable Members current;

    GroupIterator(Reading reading, KeyOrder grouping, Function<RecordView, K> key, Function<RecordView, T> member) {
        this.reading = reading;
        this.key = key;
        this.member = member;
        groupKey = new GroupKey(grouping);
    }

    @Override
    public boolean hasNext() {
        if (current != null) {
            current.skipRest();
            current = null;
        }
        return reading.hasNext();
    }

    @Override
    public Group<K, T> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        groupKey.set(reading.peek());
        current = new Members(key.apply(reading.peek()));
        return current;
    }

    private final class Members implements Group<K, T> {
        private final K firstKey;
        private boolean iterated;
        private boolean skipped;
        private boolean ended;

        /** Whether the record ahead is known to be a member. The first is, even if the order is inconsistent. */
        private boolean matched = true;

        Members(K firstKey) {
            this.firstKey = firstKey;
        }

        @Override
        public K key() {
            return firstKey;
        }

        @Override
        public Stream<T> stream() {
            return Reading.stream(iterator());
        }

        private boolean hasMember() {
            if (!matched && !ended) {
                matched = reading.hasNext() && groupKey.matches(reading.peek());
                ended = !matched;
            }
            return matched;
        }

        private RecordView takeMember() {
            matched = false;
            return reading.take();
        }

        void skipRest() {
            while (hasMember()) {
                takeMember();
                skipped = true;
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
                    if (skipped) {
                        throw new IllegalStateException("a group must be read before the next one is asked for");
                    }
                    return hasMember();
                }

                @Override
                public T next() {
                    if (!hasNext()) {
                        throw new NoSuchElementException();
                    }
                    return member.apply(takeMember());
                }
            };
        }
    }
}
