package io.ringsort.hadoop.internal.record;

import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.RangeSlots;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.serializer.JavaSerializationComparator;
import org.apache.hadoop.mapred.JobConf;

/**
 * The fastest way to sort that gives the order of a job's comparator.
 *
 * @param description which way that is and why, for the task's log
 */
public record SortPath(KeyOrder order, String description) {
    /** Avro's comparators keep their decoders for each thread, as their sources show. */
    private static final Set<String> STATELESS =
            Set.of("org.apache.avro.hadoop.io.AvroKeyComparator", "org.apache.avro.mapred.AvroKeyComparator");

    public static SortPath choose(JobConf job, WireFormat<?> keys) {
        RawComparator<?> comparator = job.getOutputKeyComparator();
        String subject = comparator.getClass().getName() + " on " + keys.type().getName();
        KeyOrder builtIn = BuiltInOrders.find(comparator, keys);
        if (builtIn != null) {
            return new SortPath(builtIn, "radix path: " + subject + " is a built-in order");
        }

        boolean stateless = isStateless(comparator);
        boolean threadSafe = stateless || job.getBoolean(Setting.THREAD_SAFE.property(), false);
        // Hadoop makes a new comparator at each call, unless one is registered for the key class.
        Supplier<RawComparator<?>> instances = threadSafe ? job::getOutputKeyComparator : () -> comparator;
        IntFunction<KeySlots> slots;
        String how;
        if (decodesWritables(comparator)) {
            slots = count -> DecodedSlots.ofWritables((WritableComparator) instances.get(), count);
            how = "compares objects, so each key is deserialized ahead";
        } else if (comparator.getClass() == JavaSerializationComparator.class) {
            slots = DecodedSlots::ofSerializables;
            how = "compares objects, so each key is deserialized ahead";
        } else {
            slots = count -> new RangeSlots(instances.get()::compare, count);
            how = "compares bytes in its own way";
        }
        return new SortPath(
                stateless ? OpaqueOrder.threadSafe(slots) : new OpaqueOrder(slots),
                "comparison path: " + subject + " " + how
                        + (threadSafe
                                ? ""
                                : "; one call at a time, unless " + Setting.THREAD_SAFE.property() + "=true"));
    }

    private static boolean isStateless(RawComparator<?> comparator) {
        return BuiltInOrders.isPlainComparator(comparator)
                || STATELESS.contains(comparator.getClass().getName());
    }

    /** Returns whether a comparator inherits Hadoop's way of comparing bytes, which deserializes them into the instance. */
    public static boolean decodesWritables(RawComparator<?> comparator) {
        Class<?>[] twoRanges = {byte[].class, int.class, int.class, byte[].class, int.class, int.class};
        return Methods.declarer(comparator.getClass(), "compare", twoRanges) == WritableComparator.class
                && ((WritableComparator) comparator).getKeyClass() != null;
    }
}
