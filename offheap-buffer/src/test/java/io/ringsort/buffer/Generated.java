package io.ringsort.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteOrder;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Input that takes no heap, judged by its count, its order and a sum over its records. */
final class Generated {
    private final UnsafeBuffer key = new UnsafeBuffer(new byte[Long.BYTES]);
    private final UnsafeBuffer value;
    private final int partitions;
    private long count;
    private long sum;

    /** Keeps the first value of each key. */
    static final RawCombiner FIRST = (earlier, later, result) -> result.write(earlier, 0, earlier.capacity());

    Generated(int valueBytes, int partitions) {
        value = new UnsafeBuffer(new byte[valueBytes]);
        this.partitions = partitions;
    }

    /** Collects records with distinct keys, so that a combiner removes none. */
    Generated collect(MapOutputBuffer buffer, int records) {
        SplittableRandom random = new SplittableRandom(count);
        for (int i = 0; i < records; i++) {
            key.putLong(0, random.nextLong());
            value.putInt(value.capacity() - Integer.BYTES, i);
            int partition = random.nextInt(partitions);
            buffer.collect(key, value, partition);
            sum += digest(key, value, partition);
            count++;
        }
        return this;
    }

    void verify(MapOutput output) {
        for (int partition = 0; partition < partitions; partition++) {
            long previous = 0;
            for (RecordCursor cursor = output.partition(partition); cursor.next(); count--) {
                long current = cursor.key().getLong(0, ByteOrder.BIG_ENDIAN);
                if (Long.compareUnsigned(previous, current) > 0) {
                    throw new AssertionError("partition " + partition + " is out of order");
                }
                previous = current;
                sum -= digest(cursor.key(), cursor.value(), partition);
            }
        }
        assertThat(count).as("records lost").isZero();
        assertThat(sum).as("difference of the sums").isZero();
    }

    private static long digest(DirectBuffer key, DirectBuffer value, int partition) {
        return (key.getLong(0) + partition) * (2L * value.getInt(value.capacity() - Integer.BYTES) + 1);
    }
}
