package io.ringsort.codec.internal;

import io.ringsort.codec.Codec;
import io.ringsort.codec.internal.OpaqueOrder.Guess;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The sort keys of a comparator that can write them, in one sort. The types of its keys show only in their values, so it may meet one that it
 * cannot write at any time. Such a sort key is <i>partial</i>, and carries the object for the comparator to finish with. Whole ones sort the same
 * either way, so a sort calls no comparator until the first partial one.
 *
 * <pre>
 * whole    | sort key | 00 |
 * partial  | encoded object | sort key | if it failed, a serial number: 4 | the object's length: 4 | that of the sort key's exact part: 4 | ending |
 * </pre>
 *
 * The object comes first so that a guess at the rest of the order finds its fields. The serial number tells a record that meets itself,
 * which is no comparison, from one that meets its twin, which must fail as it does in {@code List.sort}.
 */
public final class ComparatorKeys<T> {
    /** A comparator that can also write what it compares. */
    public interface Source<T> extends Comparator<T> {
        /** Returns a writer for all the threads of one sort. */
        Writer<T> newWriter();
    }

    /** Writes sort keys. */
    @FunctionalInterface
    public interface Writer<T> {
        /** Appends a sort key, and returns null if it is whole: exact, and no prefix of another object's. */
        @Nullable
        Gap append(T object, ByteSink out);
    }

    /** How a partial sort key ends. */
    public enum Ending {
        /** It has every key, but some by a guess, which is sure to be right only beside a whole sort key. */
        GUESSED,
        /** Before a key that only the comparator can order. */
        STOPPED,
        /** Before a key on which the comparator will throw, if it gets that far. */
        FAILED
    }

    /**
     * What a partial sort key leaves to the comparator.
     *
     * @param exactEnd the length of the sink before the first key that was guessed or left out
     * @param path as {@link KeyOrder#path}
     */
    public record Gap(Ending ending, int exactEnd, Supplier<String> path) {}

    private static final int WHOLE = 0;
    private static final int GUESSED = 1;
    private static final int STOPPED = 2;
    private static final int FAILED = 3;
    private static final int TRAILER_BYTES = 2 * Integer.BYTES + 1;

    private final Codec<T> codec;
    private final Source<? super T> source;
    private final Writer<? super T> writer;
    private final OpaqueOrder anyKeys =
            new OpaqueOrder(Slots::new, true, "some sort keys are partial", ComparatorKeys::guess);
    private final AtomicInteger failures = new AtomicInteger();
    private volatile String path = "radix path: every key that the comparator reads is written as bytes";
    private volatile boolean metPartial;

    ComparatorKeys(Codec<T> codec, Source<? super T> source) {
        this.codec = codec;
        this.source = source;
        writer = source.newWriter();
    }

    Codec<T> codec() {
        return codec;
    }

    String path() {
        return path;
    }

    /** Appends the sort key of an object of the codec's, and returns whether it is partial. */
    @SuppressWarnings("unchecked") // as it says
    public boolean append(Object key, ByteSink out) {
        int start = out.length();
        Gap gap = writer.append((T) key, out);
        if (gap == null) {
            out.write(WHOLE);
        } else {
            makePartial((T) key, gap, out, start);
        }
        return gap != null;
    }

    private void makePartial(T key, Gap gap, ByteSink out, int start) {
        if (!metPartial) {
            path = gap.path().get();
            metPartial = true;
        }
        int sortKeyBytes = out.length() - start;
        out.encode(codec, key);
        int objectBytes = out.length() - start - sortKeyBytes;
        out.write(out.array(), start, sortKeyBytes);
        System.arraycopy(out.array(), start + sortKeyBytes, out.array(), start, objectBytes + sortKeyBytes);
        out.setLength(start + objectBytes + sortKeyBytes);
        if (gap.ending() == Ending.FAILED) {
            out.writeInt(failures.incrementAndGet());
        }
        out.writeInt(objectBytes);
        out.writeInt(gap.exactEnd() - start);
        out.write(
                switch (gap.ending()) {
                    case GUESSED -> GUESSED;
                    case STOPPED -> STOPPED;
                    case FAILED -> FAILED;
                });
    }

    /** Returns the length of the encoded object at the start of the sort key that ends before {@code end}: 0 in a whole one. */
    public static int objectBytes(byte[] bytes, int end) {
        return bytes[end - 1] == WHOLE ? 0 : Bytes.getInt(bytes, end - TRAILER_BYTES);
    }

    /** Returns where the keys end in the sort key that ends before {@code end}. */
    private static int endOfKeys(byte[] bytes, int end) {
        int ending = bytes[end - 1];
        return end - (ending == WHOLE ? 1 : ending == FAILED ? Integer.BYTES + TRAILER_BYTES : TRAILER_BYTES);
    }

    /** Has all sort keys compared as if some were partial. A merge that is under way could not follow a change. */
    public void expectPartial() {
        metPartial = true;
    }

    /** Returns an order for the sort keys that have been written so far, or for {@code any} that may come. */
    KeyOrder order(boolean any) {
        return any || metPartial ? anyKeys : WordOrder.UNSIGNED;
    }

    /** Goes by the sort key, and then by what was learnt of the object. A long key may have been cut, so its lengths are not trusted. */
    private static Guess guess(@Nullable Guess learnt) {
        return (key, offset, length, out) -> {
            int end = endOfKeys(key, offset + length);
            int objectBytes = end < offset ? -1 : objectBytes(key, offset + length);
            if (objectBytes >= 0 && objectBytes <= end - offset) {
                out.write(key, offset + objectBytes, end - offset - objectBytes);
                if (learnt != null) {
                    learnt.appendSortKey(key, offset, objectBytes, out);
                }
            }
        };
    }

    /** One stored key. Its object is decoded only if a tie needs it. */
    private final class Slot {
        private byte[] bytes = {};
        private int start;
        private int end;
        private int sortKey;
        private int sortKeyBytes;
        private int exactBytes;
        private int ending;
        private boolean decoded;
        private @Nullable T object;

        void load(byte[] array, int offset, int length) {
            if (bytes != array) { // skips the collector's write barrier in the usual case
                bytes = array;
            }
            start = offset;
            end = offset + length;
            ending = array[end - 1];
            decoded = false;
            sortKey = offset + objectBytes(array, end);
            sortKeyBytes = endOfKeys(array, end) - sortKey;
            exactBytes = ending == WHOLE ? sortKeyBytes : Bytes.getInt(array, end - 1 - Integer.BYTES);
        }

        boolean isUnfinished() {
            return ending == STOPPED || ending == FAILED;
        }

        T object(ByteSource decoder) {
            if (!decoded) {
                object = decoder.wrap(bytes, start, sortKey - start).decodeOver(codec, object);
                decoded = true;
            }
            return Objects.requireNonNull(object);
        }
    }

    private final class Slots implements KeySlots {
        private final ByteSource decoder = new ByteSource();
        private final Slot[] slots;

        @SuppressWarnings("unchecked") // the array never leaves this class
        Slots(int count) {
            slots = (Slot[]) new ComparatorKeys<?>.Slot[count];
            Arrays.setAll(slots, i -> new Slot());
        }

        @Override
        public void load(int slot, byte[] bytes, int offset, int length) {
            slots[slot].load(bytes, offset, length);
        }

        @Override
        public int compare(int leftSlot, int rightSlot) {
            Slot left = slots[leftSlot];
            Slot right = slots[rightSlot];
            boolean haveObjects = left.ending != WHOLE && right.ending != WHOLE;
            int shared = haveObjects
                    ? Math.min(left.exactBytes, right.exactBytes)
                    : Math.min(left.sortKeyBytes, right.sortKeyBytes);
            int same = Bytes.commonPrefixWithSlack(left.bytes, left.sortKey, right.bytes, right.sortKey, shared);
            if (same < shared) {
                return Byte.compareUnsigned(left.bytes[left.sortKey + same], right.bytes[right.sortKey + same]);
            }
            if (haveObjects) {
                return compareObjects(left, right);
            }
            if (left.isUnfinished() || right.isUnfinished()) {
                throw incomparable((left.isUnfinished() ? left : right).object(decoder));
            }
            return 0;
        }

        private int compareObjects(Slot left, Slot right) {
            T leftObject = left.object(decoder);
            T rightObject = right.object(decoder);
            try {
                return source.compare(leftObject, rightObject);
            } catch (Throwable e) {
                if (!(e instanceof VirtualMachineError)
                        && Arrays.equals(left.bytes, left.start, left.end, right.bytes, right.start, right.end)) {
                    return 0; // a record has met itself
                }
                throw e;
            }
        }

        /** Another object ties with this one up to a key that only the other has written. So that key fails, or is of another type. */
        @SuppressWarnings("ReturnValueIgnored") // the comparator is asked so that it throws what it would in List.sort
        private RuntimeException incomparable(T object) {
            source.compare(object, object);
            Gap gap = writer.append(object, new ByteSink());
            return gap == null
                    ? new IllegalStateException(
                            "a key function failed on an object, but not on its decoded copy; " + path)
                    : new ClassCastException("a comparator's key has values of types that cannot be compared; "
                            + gap.path().get());
        }
    }
}
