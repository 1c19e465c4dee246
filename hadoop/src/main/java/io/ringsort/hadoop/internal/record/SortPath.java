package io.ringsort.hadoop.internal.record;

import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.RangeSlots;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.serializer.JavaSerializationComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * The fastest way to sort that gives the order of a job's comparator.
 *
 * @param description which way that is and why, for the task's log
 */
public record SortPath(KeyOrder order, String description) {
    public static SortPath choose(JobConf job, WireFormat<?> keys) {
        RawComparator<?> comparator = job.getOutputKeyComparator();
        String subject = comparator.getClass().getName() + " on " + keys.type().getName();
        KeyOrder builtIn = BuiltInOrders.find(comparator, keys);
        if (builtIn != null) {
            return new SortPath(builtIn, "radix path: " + subject + " is a built-in order");
        }

        boolean onlyInstance = isRegistered(job, comparator) && !SharedState.instancesAreAlike(comparator.getClass());
        Optional<String> hazard = hazard(comparator, onlyInstance, keys.type());
        Supplier<RawComparator<?>> instances =
                onlyInstance || hazard.isPresent() ? () -> comparator : () -> newInstance(job, comparator);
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
                new OpaqueOrder(slots, hazard.isPresent()),
                "comparison path: " + subject + " " + how
                        + hazard.map(why -> "; on one thread, because " + why).orElse(""));
    }

    private static boolean decodesWritables(RawComparator<?> comparator) {
        Class<?>[] twoRanges = {byte[].class, int.class, int.class, byte[].class, int.class, int.class};
        return Methods.declarer(comparator.getClass(), "compare", twoRanges) == WritableComparator.class
                && ((WritableComparator) comparator).getKeyClass() != null;
    }

    /** Returns why threads cannot compare at the same time, if they cannot. */
    private static Optional<String> hazard(RawComparator<?> comparator, boolean onlyInstance, Class<?> keyClass) {
        Optional<Field> field = SharedState.staticState(List.of(comparator.getClass(), keyClass));
        if (field.isEmpty() && onlyInstance && !SharedState.isStateless(comparator)) {
            return Optional.of("the registered instance may hold state (name its class in " + MRJobConfig.KEY_COMPARATOR
                    + " to give each thread its own)");
        }
        return field.map(SortPath::describe);
    }

    private static String describe(Field field) {
        return "threads would share the static field "
                + field.getDeclaringClass().getName() + "." + field.getName();
    }

    /** Hadoop makes a new comparator at each call, unless one is registered for the key class. */
    private static boolean isRegistered(JobConf job, RawComparator<?> comparator) {
        return job.getOutputKeyComparator() == comparator;
    }

    private static RawComparator<?> newInstance(JobConf job, RawComparator<?> first) {
        RawComparator<?> next = job.getOutputKeyComparator();
        return next != first ? next : ReflectionUtils.newInstance(first.getClass(), job);
    }
}
