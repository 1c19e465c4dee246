package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.DecodedOrder;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KnownLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that leaving out transient fields changes neither an object's equality nor its place in an order. No type shows
 * which fields a method reads, so each object of such a class is compared with its decoded copy.
 */
public final class Transients {
    /** Stands for a comparison that threw. */
    private static final int THREW = 2;

    private Transients() {}

    /**
     * Returns the codec with which to write the keys of a sort. An order that ties every object with its copy sorts the copies as it
     * would the objects. One that sees only bytes cannot read what they lack.
     */
    @SuppressWarnings("unchecked") // the type is checked
    public static <T> Codec<T> guard(Codec<T> codec, @Nullable RawComparator... orders) {
        List<String> fields = KnownLayout.transientFields(codec);
        if (fields.isEmpty()) {
            return codec;
        }
        List<Comparator<? super T>> onObjects = new ArrayList<>();
        for (RawComparator order : orders) {
            if (order instanceof DecodedOrder<?> decoded && decoded.codec().type() == codec.type()) {
                onObjects.add((Comparator<? super T>) decoded.order());
            } else if (order != null && KeyOrder.onObjects(codec, order) != null) {
                onObjects.add(KeyOrder.onObjects(codec, order));
            }
        }
        Check<T> tiesInAll = (value, copies) -> {
            T copy = copies.get();
            return onObjects.stream().allMatch(order -> ties(order, value, copy)) ? null : "the order";
        };
        return onObjects.isEmpty() ? codec : new Guard<>(codec, fields, tiesInAll);
    }

    /** Returns the order of a user's sort keys as a comparator, for {@link #guard} to find. */
    @SuppressWarnings("unchecked") // it is given the objects of the sort keys' codec
    public static <T> Comparator<Object> comparing(Codec.Writer<T> sortKey) {
        return Comparator.comparing(
                value -> {
                    ByteSink bytes = new ByteSink();
                    try {
                        sortKey.write((T) value, bytes);
                    } catch (IOException e) {
                        throw new CodecException("cannot write a sort key: " + e, e);
                    }
                    return Arrays.copyOf(bytes.array(), bytes.length());
                },
                Arrays::compareUnsigned);
    }

    /** Returns the codec of a class, which refuses an object that its transient fields make unequal to its copy, or hash otherwise. */
    public static <T> Codec<T> guardEquals(Codec<T> codec, Fields fields) {
        if (fields.transients().isEmpty() || !fields.overrides("equals", Object.class)) {
            return codec;
        }
        boolean hashes = fields.overrides("hashCode");
        return new Guard<>(codec, fields.transients(), (value, copies) -> {
            T copy = copies.get();
            if (outcome(() -> value.equals(copy) ? 0 : 1) != 0) {
                // Two copies are unequal if equals goes by the identity of some field, which says nothing of the
                // transient ones.
                return outcome(() -> copy.equals(copies.get()) ? 0 : 1) == 1 ? null : "its equals";
            }
            return !hashes || hashesAlike(value, copy, copies) ? null : "its hashCode";
        });
    }

    /** A comparator may throw at a key that no sort will reach, or never return 0, and then does so for the object alone too. */
    private static <T> boolean ties(Comparator<? super T> order, T value, T copy) {
        int withCopy = outcome(() -> order.compare(value, copy));
        return withCopy == 0
                || (withCopy == outcome(() -> order.compare(value, value))
                        && withCopy == outcome(() -> order.compare(copy, value)));
    }

    /** A hash that throws for the object alone, or differs between two copies, says nothing of the transient fields. */
    private static <T> boolean hashesAlike(T value, T copy, Supplier<T> copies) {
        return outcome(() -> Integer.compare(value.hashCode(), copy.hashCode())) == 0
                || outcome(value::hashCode) == THREW
                || outcome(() -> copy.hashCode() == copies.get().hashCode() ? 0 : 1) == 1;
    }

    private static int outcome(IntSupplier comparison) {
        try {
            return Integer.signum(comparison.getAsInt());
        } catch (VirtualMachineError e) {
            throw e;
        } catch (Throwable e) { // a chain's later key may throw anything, and no two records need tie
            return THREW;
        }
    }

    private interface Check<T> {
        /** Returns what tells an object from its copies, or null if nothing does. */
        @Nullable
        String reader(T value, Supplier<T> copies);
    }

    private record Guard<T>(Codec<T> codec, List<String> fields, Check<T> check) implements ForwardingCodec<T> {
        @Override
        public void write(T value, Encoder out) throws IOException {
            ByteSink bytes = new ByteSink();
            codec.write(value, bytes);
            String reader = check.reader(value, () -> new ByteSource().decode(codec, bytes.array(), 0, bytes.length()));
            if (reader != null) {
                throw new FieldException(reader + " reads a transient field, which is not stored: "
                        + String.join(" or ", fields) + "; remove the modifier, or compute the field when it is read");
            }
            out.write(bytes.array(), 0, bytes.length());
        }
    }
}
