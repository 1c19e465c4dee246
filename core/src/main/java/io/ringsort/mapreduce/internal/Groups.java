package io.ringsort.mapreduce.internal;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.VarInts;
import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.Values;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Cuts sorted records into groups, and streams each one to a reducer. It holds one key, however large the group. */
final class Groups {
    private static final int FIRST = 0;
    private static final int OTHER = 1;

    private final TaskScope scope;
    private final SortedRecords records;
    private final KeySlots slots;
    private final ByteSink firstKey = new ByteSink();
    private final ByteSink lastKey = new ByteSink();
    private final Field keys;
    private final Field recordKeys;
    private final Field values;
    private final Counter recordCount;

    private @Nullable Object key;
    private @Nullable Group group;
    private boolean exhausted;

    Groups(TaskScope scope, SortedRecords records, KeyOrder order, Counter recordCount) {
        this.scope = scope;
        this.records = records;
        this.recordCount = recordCount;
        slots = order.newSlots(2);
        keys = new Field(scope.job.shuffle().keys);
        recordKeys = new Field(scope.job.shuffle().keys);
        values = new Field(scope.job.shuffle().values);
    }

    void reduceAll(Reducer<Object, Object, Object, Object> reducer, Counter groupCount) throws Exception {
        exhausted = !records.next();
        while (!exhausted) {
            key = null;
            firstKey.setLength(0);
            firstKey.write(records.array(), records.keyOffset(), records.keyLength());
            slots.load(FIRST, firstKey.array(), 0, firstKey.length());
            Object first = keys.view(firstKey.array(), 0, firstKey.length());
            key = first;
            Group current = new Group();
            group = current;
            groupCount.add(1);
            recordCount.add(1);
            try {
                reducer.reduce(first, current, scope);
            } finally {
                group = null;
            }
            scope.checkHealthy();
            while (!current.over) {
                current.advance();
            }
        }
    }

    /** Returns whether an encoded key, in an array with slack, belongs to the group last reduced. */
    boolean contains(byte[] bytes, int offset, int length) {
        slots.load(OTHER, bytes, offset, length);
        return slots.compare(FIRST, OTHER) == 0;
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

        /** Whether the cursor stands on a record of this group that has not been handed out. */
        private boolean pending = true;

        private boolean over;

        /** Whether a value other than the first has been handed out. */
        private boolean pastFirst;

        private boolean atFirst = true;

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
            if (!pending && !over) {
                scope.enter();
                try {
                    if (!atFirst) { // looking ahead must not change what key() returns
                        lastKey.setLength(0);
                        lastKey.write(records.array(), records.keyOffset(), records.keyLength());
                    }
                    advance();
                } catch (Throwable e) {
                    throw scope.fail(e);
                }
                scope.leave();
            }
            return pending;
        }

        @Override
        public Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException("the group has no more values");
            }
            pending = false;
            pastFirst = !atFirst;
            return decode(values, records.array(), records.valueOffset(), records.valueLength());
        }

        @Override
        public Object key() {
            checkCurrent();
            if (!pastFirst) {
                return decode(keys, firstKey.array(), 0, firstKey.length());
            }
            return pending || over
                    ? decode(keys, lastKey.array(), 0, lastKey.length())
                    : decode(keys, records.array(), records.keyOffset(), records.keyLength());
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

        /** Emits each record under its own key, with no copy of a text. */
        void emitAll(Context<Object, Object> out) throws IOException {
            start();
            for (; !over; advance()) {
                byte[] bytes = records.array();
                out.emit(
                        recordKeys.view(bytes, records.keyOffset(), records.keyLength()),
                        values.view(bytes, records.valueOffset(), records.valueLength()));
            }
        }

        private void advance() throws IOException {
            scope.tick();
            atFirst = false;
            exhausted = !records.next();
            over = exhausted || !contains(records.array(), records.keyOffset(), records.keyLength());
            pending = !over;
            if (pending) {
                recordCount.add(1);
            }
        }

        private void checkCurrent() {
            if (group != this) {
                throw new IllegalStateException("a group's values are valid only during its call of the reducer");
            }
        }
    }
}
