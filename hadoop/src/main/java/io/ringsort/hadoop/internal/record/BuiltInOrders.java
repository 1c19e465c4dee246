package io.ringsort.hadoop.internal.record;

import static java.util.Map.entry;

import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.io.DataOutput;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.jspecify.annotations.Nullable;

/** The radix orders that equal Hadoop's own comparators. A subclass may override anything, so only exact classes count. */
public final class BuiltInOrders {
    private static final Map<Class<?>, WordOrder> BY_COMPARATOR = Map.ofEntries(
            entry(Text.Comparator.class, WordOrder.TEXT),
            entry(BytesWritable.Comparator.class, WordOrder.BYTES),
            entry(BooleanWritable.Comparator.class, WordOrder.BYTE),
            entry(ByteWritable.Comparator.class, WordOrder.BYTE),
            entry(ShortWritable.Comparator.class, WordOrder.SHORT),
            entry(IntWritable.Comparator.class, WordOrder.INT),
            entry(LongWritable.Comparator.class, WordOrder.LONG),
            entry(LongWritable.DecreasingComparator.class, WordOrder.LONG.reversed()),
            entry(FloatWritable.Comparator.class, WordOrder.FLOAT),
            entry(DoubleWritable.Comparator.class, WordOrder.DOUBLE),
            entry(MD5Hash.Comparator.class, WordOrder.UNSIGNED),
            entry(NullWritable.Comparator.class, WordOrder.NOTHING));

    /** The comparators of Hive and HBase that do just what {@link BytesWritable}'s does, and who must have written their keys. */
    private static final Map<String, String> FRAMEWORKS_BYTES = Map.of(
            "org.apache.hadoop.hive.ql.io.HiveKey$Comparator", "org.apache.hadoop.io.BytesWritable",
            "org.apache.hadoop.hbase.io.ImmutableBytesWritable$Comparator",
                    "org.apache.hadoop.hbase.io.ImmutableBytesWritable");

    private static final Set<Class<?>> KEY_FIELDS =
            Set.of(KeyFieldBasedComparator.class, org.apache.hadoop.mapred.lib.KeyFieldBasedComparator.class);

    private BuiltInOrders() {}

    /** Returns whether it is a known comparator of plain bytes, which holds no state, whatever keys it is given. */
    static boolean isPlainComparator(RawComparator<?> comparator) {
        return BY_COMPARATOR.containsKey(comparator.getClass())
                || FRAMEWORKS_BYTES.containsKey(comparator.getClass().getName());
    }

    /** Returns the radix order that {@code comparator} gives to {@code keys}, or null if there is none. */
    public static @Nullable KeyOrder find(RawComparator<?> comparator, WireFormat<?> keys) {
        if (!keys.isWritable() || !(comparator instanceof WritableComparator writables)) {
            return null;
        }
        Class<?> compared = writables.getKeyClass();
        if (comparator.getClass() == WritableComparator.class) {
            boolean varInt = compared == VIntWritable.class || compared == VLongWritable.class;
            return varInt && keys.type() == compared ? SortKeyOrder.VLONG : null;
        }
        Class<?> writer = Methods.declarer(keys.type(), "write", DataOutput.class);
        if (writer.getName().equals(FRAMEWORKS_BYTES.get(comparator.getClass().getName()))) {
            return WordOrder.BYTES;
        }
        // Jobs also point these comparators at keys of their own that merely start with such a field.
        if (writer != compared) {
            return null;
        }
        return KEY_FIELDS.contains(comparator.getClass())
                ? KeyFieldOrder.of((KeyFieldBasedComparator<?, ?>) comparator)
                : BY_COMPARATOR.get(comparator.getClass());
    }
}
