package io.ringsort.hadoop.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.PrefixFree;
import io.ringsort.codec.internal.RangeSlots;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.jspecify.annotations.Nullable;

/**
 * The sort keys of {@link KeyFieldBasedComparator}, in one sort. They are radix-sorted for as long as each numeric field
 * keeps to one style, and from then on compared. A sort key has a part for each {@code -k}, inverted if that has {@code r}:
 *
 * <pre>
 * | MISSING |                         the text ends before the field starts
 * | BACKWARDS | the length: 4 |       the field ends before it starts, and Hadoop orders such by their length
 * | TEXT | the bytes, prefix-free |
 * | a number, as Numerals writes it |
 * </pre>
 *
 * Hadoop puts each of two keys that lack a field before the other. Here they tie, and the next field decides.
 */
final class KeyFieldOrder {
    private static final int MISSING = 0;
    private static final int BACKWARDS = 1;
    private static final int TEXT = 2;

    private final KeyField[] fields;
    private final FieldFinder finder;
    private final OpaqueOrder anyStyles = OpaqueOrder.threadSafe(count -> new RangeSlots(new Comparison(), count));

    /** For each field, the styles that all its numbers fit. A thread narrows them before it hands its record on. */
    private final AtomicLongArray styles;

    private KeyFieldOrder(List<KeyField> fields, byte[] separator) {
        this.fields = fields.toArray(KeyField[]::new);
        finder = new FieldFinder(separator);
        styles = new AtomicLongArray(
                fields.stream().mapToLong(field -> Numerals.ANY_STYLE).toArray());
    }

    /** Returns the order of a comparator of {@code Text} keys, or null if its options have no sort key. */
    static @Nullable KeyOrder of(KeyFieldBasedComparator<?, ?> comparator) {
        Configuration job = comparator.getConf();
        String options = job.get(KeyFieldBasedComparator.COMPARATOR_OPTIONS, "");
        if (options.isEmpty()) {
            return WordOrder.TEXT;
        }
        byte[] separator =
                job.get(MRJobConfig.MAP_OUTPUT_KEY_FIELD_SEPARATOR, "\t").getBytes(UTF_8);
        List<KeyField> fields = KeyField.parse(options).orElse(null);
        if (fields == null || separator.length == 0) {
            return null;
        }
        KeyFieldOrder order = new KeyFieldOrder(fields, separator);
        // Threads may share Hadoop's comparator: it only reads its fields.
        return SortKeyOrder.of(order::append, order::stored, count -> new RangeSlots(comparator::compare, count));
    }

    private void append(ByteSource key, ByteSink out, boolean last) {
        int length = key.readVInt();
        int from = key.take(length);
        for (int i = 0; i < fields.length; i++) {
            int part = out.length();
            appendField(i, key.array(), from, from + length, out);
            if (fields[i].reversed()) {
                PrefixFree.invert(out, part);
            }
        }
    }

    private void appendField(int index, byte[] text, int from, int to, ByteSink out) {
        KeyField field = fields[index];
        int start = finder.start(field, text, from, to);
        if (start == FieldFinder.MISSING) {
            out.write(MISSING);
            return;
        }
        int end = finder.end(field, text, from, to);
        if (field.numeric()) {
            narrowStyles(index, Numerals.append(text, start, end, out));
        } else if (end < start) {
            out.write(BACKWARDS);
            out.writeInt(end - start);
        } else {
            out.write(TEXT);
            int bytes = out.length();
            out.write(text, start, end - start);
            PrefixFree.terminate(out, bytes);
        }
    }

    private void narrowStyles(int index, long fitting) {
        if ((styles.get(index) & ~fitting) != 0) {
            styles.accumulateAndGet(index, fitting, (left, right) -> left & right);
        }
    }

    private KeyOrder stored(boolean any) {
        for (int i = 0; i < fields.length; i++) {
            if (fields[i].numeric() && (any || styles.get(i) == Numerals.NO_STYLE)) {
                return anyStyles;
            }
        }
        return WordOrder.UNSIGNED;
    }

    /** Compares sort keys part by part. It belongs to one thread. */
    private final class Comparison implements RangeSlots.RangeComparator {
        private final StoredNumeral leftNumber = new StoredNumeral();
        private final StoredNumeral rightNumber = new StoredNumeral();

        @Override
        public int compare(
                byte[] left, int leftOffset, int leftLength, byte[] right, int rightOffset, int rightLength) {
            int leftAt = leftOffset;
            int rightAt = rightOffset;
            for (KeyField field : fields) {
                int leftEnd;
                int rightEnd;
                int order;
                if (field.numeric() && tag(field, left, leftAt) != MISSING && tag(field, right, rightAt) != MISSING) {
                    leftEnd = leftNumber.wrap(left, leftAt, field.reversed());
                    rightEnd = rightNumber.wrap(right, rightAt, field.reversed());
                    order = field.reversed() ? rightNumber.compareTo(leftNumber) : leftNumber.compareTo(rightNumber);
                } else {
                    leftEnd = endOfBytes(field, left, leftAt, leftOffset + leftLength);
                    rightEnd = endOfBytes(field, right, rightAt, rightOffset + rightLength);
                    order = Arrays.compareUnsigned(left, leftAt, leftEnd, right, rightAt, rightEnd);
                }
                if (order != 0) {
                    return order;
                }
                leftAt = leftEnd;
                rightAt = rightEnd;
            }
            return 0;
        }

        /** Beside a missing field, a number's first byte is enough. */
        private int endOfBytes(KeyField field, byte[] sortKey, int at, int limit) {
            int tag = tag(field, sortKey, at);
            if (field.numeric() || tag == MISSING) {
                return at + 1;
            }
            return tag == BACKWARDS
                    ? at + 1 + Integer.BYTES
                    : Bytes.indexOf(sortKey, at, limit, (byte) (field.reversed() ? ~0 : 0)) + 1;
        }

        private int tag(KeyField field, byte[] sortKey, int at) {
            return field.reversed() ? ~sortKey[at] : sortKey[at];
        }
    }
}
