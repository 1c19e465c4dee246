package io.ringsort.codec.internal;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.RawComparator;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** An order that rewrites each key as a sort key: bytes whose unsigned order is the key's. */
public final class SortKeyOrder implements KeyOrder, RawComparator {
    public static final SortKeyOrder VLONG = new SortKeyOrder(
            KeyLayout.of(FieldFormat.VLONG), (key, out, last) -> out.writeLong(key.readVLong() ^ Long.MIN_VALUE));

    /** One field of a key. */
    @FunctionalInterface
    public interface Field {
        /**
         * Reads the field from {@code key} and appends its sort key. Unless it is the {@code last} thing appended, no
         * sort key may be a prefix of another, or the field after it would decide the order.
         */
        void append(ByteSource key, ByteSink out, boolean last);
    }

    /** The order of sort keys whose unsigned order is right only until some key shows that it is not. */
    @FunctionalInterface
    public interface Stored {
        /** Returns an order for the sort keys that have been written so far, or for {@code any} that may come. */
        KeyOrder order(boolean any);
    }

    /** The same order, for objects of one class. */
    private record OnObjects(Class<?> type, Comparator<Object> order) {}

    /** Sort keys that stand in for a comparator, and slots that call that one. */
    private record OfComparator(Stored stored, @Nullable ComparatorKeys<?> fromObjects, IntFunction<KeySlots> slots) {}

    private final KeyLayout layout;
    private final Field field;
    private final @Nullable OnObjects onObjects;
    private final @Nullable OfComparator ofComparator;

    /** What this order was made from by one or more reversals, if it was. */
    private final @Nullable SortKeyOrder origin;

    public SortKeyOrder(KeyLayout layout, Field field) {
        this(layout, field, null, null, null);
    }

    private SortKeyOrder(
            KeyLayout layout,
            Field field,
            @Nullable OnObjects onObjects,
            @Nullable OfComparator ofComparator,
            @Nullable SortKeyOrder origin) {
        this.layout = layout;
        this.field = field;
        this.onObjects = onObjects;
        this.ofComparator = ofComparator;
        this.origin = origin;
    }

    /** The result stays inside one sort, and is never a field of another order. */
    static SortKeyOrder of(ComparatorKeys<?> keys, IntFunction<KeySlots> slots) {
        Field field = (key, out, last) -> keys.append(key.decodeReusing(keys.codec()), out);
        return new SortKeyOrder(
                KeyLayout.writtenBy(keys.codec()), field, null, new OfComparator(keys::order, keys, slots), null);
    }

    /** As the above, for a comparator of bytes, which {@code slots} call. */
    public static SortKeyOrder of(Field field, Stored stored, IntFunction<KeySlots> slots) {
        return new SortKeyOrder(KeyLayout.OTHER, field, null, new OfComparator(stored, null, slots), null);
    }

    public static <T> SortKeyOrder of(Codec<T> codec, Codec.Writer<? super T> sortKey) {
        return new SortKeyOrder(KeyLayout.writtenBy(codec), (key, out, last) -> {
            int start = out.length();
            try {
                sortKey.write(key.decodeReusing(codec), out);
            } catch (IOException e) {
                throw new CodecException(
                        "cannot write the sort key of a " + codec.type().getName() + ": " + e, e);
            }
            if (!last) {
                PrefixFree.terminate(out, start);
            }
        });
    }

    /**
     * Orders keys made of {@code fields}.
     *
     * @param priority the indexes of the fields that count, most significant first
     */
    public static SortKeyOrder composite(List<RawComparator> fields, int[] priority) {
        Field[] parts = fields.stream().map(SortKeyOrder::asField).toArray(Field[]::new);
        if (fields.stream().limit(Math.max(0, parts.length - 1)).anyMatch(SortKeyOrder::hasNoEnd)) {
            throw new IllegalArgumentException(
                    "UNSIGNED takes the rest of a key, so it can only be the last field; TEXT and BYTES have a length");
        }
        boolean inWrittenOrder = true;
        for (int i = 0; i < priority.length; i++) {
            inWrittenOrder &= priority[i] == i;
        }
        Field[] needed = Arrays.copyOf(parts, Arrays.stream(priority).max().orElse(-1) + 1);
        KeyLayout layout = KeyLayout.concat(
                fields.stream().limit(needed.length).map(KeyLayout::readBy).toList());
        return new SortKeyOrder(layout, inWrittenOrder ? leading(needed) : picked(needed, priority));
    }

    private static boolean hasNoEnd(RawComparator order) {
        return order instanceof WordOrder words && words.format() == FieldFormat.UNSIGNED;
    }

    private static Field leading(Field[] parts) {
        return (key, out, last) -> {
            for (int i = 0; i < parts.length; i++) {
                parts[i].append(key, out, last && i == parts.length - 1);
            }
        };
    }

    /** Appends every field, then the chosen ones again in their order, and moves those down over the first lot. */
    private static Field picked(Field[] parts, int[] priority) {
        return (key, out, last) -> {
            int[] starts = new int[parts.length + 1];
            starts[0] = out.length();
            for (int i = 0; i < parts.length; i++) {
                parts[i].append(key, out, false);
                starts[i + 1] = out.length();
            }
            for (int i : priority) {
                out.write(out.array(), starts[i], starts[i + 1] - starts[i]);
            }
            int length = out.length() - starts[parts.length];
            System.arraycopy(out.array(), starts[parts.length], out.array(), starts[0], length);
            out.setLength(starts[0] + length);
        };
    }

    public static Field asField(RawComparator order) {
        if (order instanceof WordOrder words) {
            return words::appendSortKey;
        }
        if (order instanceof SortKeyOrder sortKeys) {
            return sortKeys.field;
        }
        throw new IllegalArgumentException(
                "a field of a composite key needs a built-in order or bySortKey, which know where it ends: " + order);
    }

    /** Returns this order, knowing that {@code order} is the same one for objects of {@code type}. */
    public SortKeyOrder matching(Class<?> type, Comparator<Object> order) {
        return new SortKeyOrder(layout, field, new OnObjects(type, order), null, origin);
    }

    @Nullable
    Comparator<Object> onObjects(Class<?> type) {
        return onObjects != null && onObjects.type() == type ? onObjects.order() : null;
    }

    /** Returns what can write a sort key from an object, which saves decoding it, if anything can. */
    public @Nullable ComparatorKeys<?> fromObjects() {
        return ofComparator == null ? null : ofComparator.fromObjects();
    }

    /** Returns the order of the sort keys that have been written so far, or of {@code any} that may come. */
    public KeyOrder ofSortKeys(boolean any) {
        return ofComparator == null ? WordOrder.UNSIGNED : ofComparator.stored().order(any);
    }

    @Override
    public String path() {
        ComparatorKeys<?> keys = fromObjects();
        return keys != null ? keys.path() : ofSortKeys(false).path();
    }

    /** Returns the one object that this order and all its reversals have in common. */
    public SortKeyOrder unreversed() {
        return origin != null ? origin : this;
    }

    KeyLayout layout() {
        return layout;
    }

    /** Appends the sort key of all of {@code key}, whose array has {@link Bytes#SLACK}. */
    public void append(ByteSource key, ByteSink out) {
        field.append(key, out, true);
    }

    @Override
    public KeySlots newSlots(int count) {
        if (ofComparator != null) {
            return ofComparator.slots().apply(count);
        }
        ByteSource source = new ByteSource();
        ByteSink[] sortKeys = new ByteSink[count];
        Arrays.setAll(sortKeys, slot -> new ByteSink());
        return new KeySlots() {
            @Override
            public void load(int slot, byte[] bytes, int offset, int length) {
                sortKeys[slot].setLength(0);
                append(source.wrap(bytes, offset, length), sortKeys[slot]);
            }

            @Override
            public int compare(int leftSlot, int rightSlot) {
                ByteSink left = sortKeys[leftSlot];
                ByteSink right = sortKeys[rightSlot];
                return Arrays.compareUnsigned(left.array(), 0, left.length(), right.array(), 0, right.length());
            }
        };
    }

    @Override
    public int compare(DirectBuffer left, DirectBuffer right) {
        return KeySlots.compareOnce(newSlots(2), left, right);
    }

    @Override
    public RawComparator reversed() {
        Field inverted = (key, out, last) -> {
            int start = out.length();
            field.append(key, out, false);
            PrefixFree.invert(out, start);
        };
        SortKeyOrder reversed = new SortKeyOrder(layout, inverted, null, null, unreversed());
        return onObjects == null
                ? reversed
                : reversed.matching(onObjects.type(), onObjects.order().reversed());
    }
}
