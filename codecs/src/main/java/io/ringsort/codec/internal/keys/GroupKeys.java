package io.ringsort.codec.internal.keys;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ComparatorKeys;
import io.ringsort.codec.internal.DecodedOrder;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.SortKeyOrder;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a sort or job groups by: one value of each key, which decides the key's place first, its group, and its partition. */
public final class GroupKeys<T> {

    private final Codec<T> codec;

    private final KeyChain<T> chain;
    private final ComparatorKeys.Writer<T> writer;

    public GroupKeys(Codec<T> codec, Function<? super T, ?> function) {
        this.codec = codec;
        chain = KeyChain.of(List.of(KeyLink.of((T key) -> checked(function.apply(key)), null, false)));
        writer = Objects.requireNonNull(chain.newTieWriter());
    }

    private static @Nullable Object checked(@Nullable Object value) {
        if (value != null && !ValueKeys.takes(value.getClass())) {
            throw new IllegalArgumentException(
                    "groupBy cannot take a " + value.getClass().getName()
                            + ": it needs a type that a SortOrder writes as bytes, such as a string, a number, an enum, a UUID or a date");
        }
        return value;
    }

    /** Returns, for one thread, a hash that equal values share. */
    public SortKeyHash<T> newHash() {
        return new SortKeyHash<>((key, encoded, out) -> writer.append(key, out));
    }

    /** Returns the order in which a group's keys are equal. */
    public RawComparator comparator() {
        return new DecodedOrder<>(codec, chain);
    }

    public KeyOrder grouping() {
        return KeyOrder.of(comparator());
    }

    /** Returns the order by the value, and then by {@code within}. It is on the radix path if that one is. */
    @SuppressWarnings("unchecked") // the codec is checked
    public KeyOrder sorting(RawComparator within) {
        if (within instanceof DecodedOrder<?> decoded && decoded.codec() == codec) {
            return KeyOrder.of(new DecodedOrder<>(codec, chain.then((Comparator<? super T>) decoded.order())));
        }
        KeyOrder rest = KeyOrder.sorting(codec, within);
        if (rest instanceof OpaqueOrder) {
            return OpaqueOrder.because(
                    "the order within a group can only compare two keys",
                    count -> inTurn(grouping().newSlots(count), rest.newSlots(count)));
        }
        SortKeyOrder.Field field = SortKeyOrder.asField(within);
        return new SortKeyOrder(KeyLayout.writtenBy(codec), (key, out, last) -> {
            int start = key.position();
            int length = key.remaining();
            writer.append(key.decodeReusing(codec), out);
            field.append(key.wrap(key.array(), start, length), out, last);
        });
    }

    private static KeySlots inTurn(KeySlots first, KeySlots second) {
        return new KeySlots() {
            @Override
            public void load(int slot, byte[] bytes, int offset, int length) {
                first.load(slot, bytes, offset, length);
                second.load(slot, bytes, offset, length);
            }

            @Override
            public int compare(int left, int right) {
                int order = first.compare(left, right);
                return order != 0 ? order : second.compare(left, right);
            }
        };
    }
}
