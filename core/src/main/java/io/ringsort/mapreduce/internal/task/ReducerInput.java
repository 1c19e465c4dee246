package io.ringsort.mapreduce.internal.task;

import io.ringsort.buffer.internal.record.GroupKey;
import io.ringsort.buffer.internal.record.GroupScanner;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.VarInts;
import io.ringsort.internal.GroupHistory;
import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.Values;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Streams each group of sorted records to a reducer, as objects. */
final class ReducerInput {
    private final TaskScope scope;
    private final RecordScanner records;
    private final GroupScanner groups;
    private final RecordView first;
    private final ByteSink lastKey = new ByteSink();
    private final Field keys;
    private final Field recordKeys;
    private final Field values;
    private final Counter recordCount;
    private TieCheck.@Nullable KeyWriter ties;
    private boolean comparesHashes;
    private @Nullable GroupHistory earlier;

    private @Nullable Object key;
    private @Nullable Group group;

    ReducerInput(
            TaskScope scope,
            RecordScanner records,
            Codec<Object> keyCodec,
            Codec<Object> valueCodec,
            KeyOrder order,
            Counter recordCount) {
        this.scope = scope;
        this.records = records;
        this.recordCount = recordCount;
        groups = new GroupScanner(records, order);
        first = groups.first();
        keys = new Field(keyCodec);
        recordKeys = new Field(keyCodec);
        values = new Field(valueCodec);
    }

    /**
     * Reports a key of each group to {@code writer}. If that is null, as on a cluster, where no process sees all
     * partitions, it fails at a group whose keys have different hashes instead.
     */
    void checkTies(TieCheck.@Nullable KeyWriter writer) {
        ties = writer;
        comparesHashes = writer == null;
    }

    /** Fails at a key that is seen to start a second group of {@code grouping}. */
    void checkGroupsAreContiguous(KeyOrder grouping) {
        earlier = new GroupHistory(grouping);
    }

    void reduceAll(Reducer<Object, Object, Object, Object> reducer, Counter groupCount) throws Exception {
        while (groups.hasGroup()) {
            key = null;
            groups.nextGroup();
            Object firstKey = reducer instanceof IdentityReducer
                    ? keys.lend(first.array(), first.keyOffset(), first.keyLength())
                    : keys.view(first.array(), first.keyOffset(), first.keyLength());
            key = firstKey;
            if (earlier != null && !earlier.add(first)) {
                throw new JobException(
                        "its group has been reduced before, since the sort order does not keep the keys"
                                + " of a group together; sort first by what the grouping comparator compares, or use groupBy in its place");
            }
            if (ties != null) {
                ties.add(first.array(), first.keyOffset(), first.keyLength(), records.partition());
            }
            Group current = new Group();
            group = current;
            groupCount.add(1);
            try {
                reducer.reduce(firstKey, current, scope);
            } finally {
                group = null;
            }
            scope.checkHealthy();
            for (; groups.hasMember(); scope.tick()) {
                take();
            }
        }
    }

    private RecordView take() {
        recordCount.add(1);
        RecordView record = groups.take();
        if (comparesHashes && !GroupKey.sameKeyBytes(first, record)) {
            compareHashes(record);
        }
        return record;
    }

    private void compareHashes(RecordView record) {
        Object firstKey = recordKeys.copy(first.array(), first.keyOffset(), first.keyLength());
        Object other = recordKeys.copy(record.array(), record.keyOffset(), record.keyLength());
        if (keys.codec.hash(firstKey) != keys.codec.hash(other)) {
            throw scope.fail(TieCheck.dividedGroup(firstKey, other));
        }
    }

    /** Returns whether a record belongs to the group last reduced, if there has been one. */
    boolean contains(RecordView record) {
        return key != null && groups.contains(record);
    }

    /** Returns the first key of the group last reduced, if there has been one. */
    @Nullable
    Object key() {
        return key;
    }

    /** Decodes keys or values. */
    private static final class Field {
        private final Codec<Object> codec;
        private final ByteSource source = new ByteSource();
        private final @Nullable Text text;

        Field(Codec<Object> codec) {
            this.codec = codec;
            text = Codecs.TEXT.equals(codec) ? new Text() : null;
        }

        Object copy(byte[] bytes, int offset, int length) {
            return source.decode(codec, bytes, offset, length);
        }

        /** As {@link #view}, but any object may be reused, for a caller that is known to keep none. */
        Object lend(byte[] bytes, int offset, int length) {
            return text == null ? source.wrap(bytes, offset, length).decodeReusing(codec) : view(bytes, offset, length);
        }

        /** As {@link #copy}, but a text is a reused view of the bytes. */
        Object view(byte[] bytes, int offset, int length) {
            if (text == null) {
                return copy(bytes, offset, length);
            }
            int header = VarInts.sizeAt(bytes[offset]);
            return text.wrap(bytes, offset + header, length - header);
        }
    }

    /** An object for each group, so that one kept past its call is refused rather than given the next group's values. */
    @SuppressWarnings("IterableAndIterator") // a second call of iterator() throws
    final class Group implements Values<Object, Object>, Iterator<Object> {
        private boolean started;

        private long taken;

        @Override
        public Iterator<Object> iterator() {
            start();
            return this;
        }

        private void start() {
            checkCurrent();
            if (started) {
                throw new IllegalStateException("a group's values can be read only once");
            }
            started = true;
        }

        @Override
        public boolean hasNext() {
            checkCurrent();
            if (!groups.isOnTaken()) {
                return groups.hasMember();
            }
            scope.enter();
            boolean found;
            try {
                if (taken > 1) { // looking ahead must not change what key() returns
                    lastKey.setLength(0);
                    lastKey.write(records.array(), records.keyOffset(), records.keyLength());
                }
                scope.tick();
                found = groups.hasMember();
            } catch (Throwable e) {
                throw scope.fail(e);
            }
            scope.leave();
            return found;
        }

        @Override
        public Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException("the group has no more values");
            }
            taken++;
            RecordView record = take();
            return decode(values, record.array(), record.valueOffset(), record.valueLength());
        }

        @Override
        public Object key() {
            checkCurrent();
            if (taken <= 1) {
                return decode(keys, first.array(), first.keyOffset(), first.keyLength());
            }
            return groups.isOnTaken()
                    ? decode(keys, records.array(), records.keyOffset(), records.keyLength())
                    : decode(keys, lastKey.array(), 0, lastKey.length());
        }

        private Object decode(Field field, byte[] bytes, int offset, int length) {
            scope.enter();
            Object decoded;
            try {
                decoded = field.copy(bytes, offset, length);
            } catch (Throwable e) {
                throw scope.fail(e);
            }
            scope.leave();
            return decoded;
        }

        /** Emits each record under its own key, in objects that it reuses. */
        void emitAll(Context<Object, Object> out) {
            start();
            for (; groups.hasMember(); scope.tick()) {
                RecordView record = take();
                byte[] bytes = record.array();
                out.emit(
                        recordKeys.lend(bytes, record.keyOffset(), record.keyLength()),
                        values.lend(bytes, record.valueOffset(), record.valueLength()));
            }
        }

        private void checkCurrent() {
            if (group != this) {
                throw new IllegalStateException("a group's values are valid only during its call of the reducer");
            }
        }
    }
}
