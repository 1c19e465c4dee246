package io.ringsort.buffer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Runs records through a buffer, and through the oracle: a stable list sort. */
final class Sorts {
    /** Associative but not commutative, and of a fixed length: the first four bytes of one, the last four of the other. */
    static final BinaryOperator<byte[]> FIRST_AND_LAST = (earlier, later) -> ByteBuffer.allocate(8)
            .put(earlier, 0, 4)
            .put(later, later.length - 4, 4)
            .array();

    /** Its result grows, and shows every value in its order. */
    static final BinaryOperator<byte[]> CONCATENATE = (earlier, later) -> {
        byte[] both = Arrays.copyOf(earlier, earlier.length + later.length);
        System.arraycopy(later, 0, both, earlier.length, later.length);
        return both;
    };

    /** The smallest ring, with a worker however many cores there are. */
    static final SortSettings SMALL = SortSettings.defaults().sortMb(1).threads(2);

    /** Unsigned byte order that the engine cannot recognise, and so sorts by comparing. */
    static final RawComparator OPAQUE = (left, right) -> Arrays.compareUnsigned(bytes(left), bytes(right));

    private Sorts() {}

    static MapOutputBuffer.Builder unsigned(SortSettings settings) {
        return MapOutputBuffer.builder(RawComparators.UNSIGNED).settings(settings);
    }

    /** Returns records with random four-byte keys below {@code keys}, whose values are their numbers. */
    static List<Rec> numbered(int count, int keys, int partitions) {
        Random random = new Random(count);
        List<Rec> records = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            records.add(new Rec(random.nextInt(partitions), intBytes(random.nextInt(keys)), intBytes(i)));
        }
        return records;
    }

    /** Sorts in a buffer of its own, checks the result against {@code expected}, and returns the statistics. */
    static SortStatistics check(
            MapOutputBuffer.Builder builder, int partitions, List<Rec> records, List<Rec> expected) {
        try (MapOutputBuffer buffer = builder.partitions(partitions).open()) {
            assertSame(sort(buffer, records, partitions), expected, buffer.statistics());
            return buffer.statistics();
        }
    }

    static SortStatistics checkUnsigned(SortSettings settings, int partitions, List<Rec> records) {
        return check(unsigned(settings), partitions, records, listSort(records));
    }

    static List<Rec> listSort(List<Rec> records) {
        return listSort(records, Arrays::compareUnsigned);
    }

    static byte[] bytes(DirectBuffer view) {
        byte[] copy = new byte[view.capacity()];
        view.getBytes(0, copy);
        return copy;
    }

    static byte[] intBytes(int value) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
    }

    static int asInt(DirectBuffer view) {
        return view.getInt(0, ByteOrder.BIG_ENDIAN);
    }

    static RawCombiner raw(BinaryOperator<byte[]> fold) {
        return (earlier, later, result) -> result.write(fold.apply(bytes(earlier), bytes(later)));
    }

    static void collect(MapOutputBuffer buffer, List<Rec> records) {
        for (Rec rec : records) {
            buffer.collect(new UnsafeBuffer(rec.key()), new UnsafeBuffer(rec.value()), rec.partition());
        }
    }

    static List<Rec> read(MapOutput output, int partition) {
        List<Rec> records = new ArrayList<>();
        for (RecordCursor cursor = output.partition(partition); cursor.next(); ) {
            records.add(new Rec(partition, bytes(cursor.key()), bytes(cursor.value())));
        }
        return records;
    }

    static List<Rec> sort(MapOutputBuffer buffer, List<Rec> records, int partitions) {
        collect(buffer, records);
        MapOutput output = buffer.flush();
        List<Rec> sorted = new ArrayList<>();
        for (int partition = 0; partition < partitions; partition++) {
            sorted.addAll(read(output, partition));
        }
        return sorted;
    }

    static List<Rec> listSort(List<Rec> records, Comparator<byte[]> order) {
        List<Rec> sorted = new ArrayList<>(records);
        sorted.sort(Comparator.comparingInt(Rec::partition).thenComparing(Rec::key, order));
        return sorted;
    }

    static List<Rec> listFold(List<Rec> sorted, Comparator<byte[]> order, BinaryOperator<byte[]> fold) {
        List<Rec> folded = new ArrayList<>();
        for (Rec rec : sorted) {
            Rec last = folded.isEmpty() ? null : folded.get(folded.size() - 1);
            if (last != null && last.partition() == rec.partition() && order.compare(last.key(), rec.key()) == 0) {
                folded.set(
                        folded.size() - 1,
                        new Rec(last.partition(), last.key(), fold.apply(last.value(), rec.value())));
            } else {
                folded.add(rec);
            }
        }
        return folded;
    }

    /** Names the first difference, where a plain comparison would print both lists whole. */
    static void assertSame(List<Rec> actual, List<Rec> expected, Object context) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            if (!actual.get(i).equals(expected.get(i))) {
                fail("%s: record %d is %s, not %s", context, i, actual.get(i), expected.get(i));
            }
        }
        assertThat(actual.size()).as("%s: records", context).isEqualTo(expected.size());
    }
}
