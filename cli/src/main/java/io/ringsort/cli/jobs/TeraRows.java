package io.ringsort.cli.jobs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ringsort.codec.Text;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.TaskContext;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Makes up the rows of the sort benchmark's generator, gensort, which are also those of Hadoop's TeraGen. Row n comes
 * from step n + 1 of a linear congruential generator on 128 bits, which starts at 0.
 *
 * <pre>
 * | its top 10 bytes | 00 11 | n in 32 hex digits | 88 99 AA BB | its last 12 hex digits, each 4 times | CC DD EE FF |
 * </pre>
 */
final class TeraRows implements RecordReader<Long, Text> {
    private static final int ROW_BYTES = TeraFormat.RECORD_BYTES;
    private static final BigInteger MULTIPLIER = new BigInteger("2360ed051fc65da44385df649fccf645", 16);
    private static final BigInteger INCREMENT = new BigInteger("4a696d47726179524950202020202001", 16);
    private static final long MULTIPLIER_HIGH = MULTIPLIER.shiftRight(Long.SIZE).longValue();
    private static final long MULTIPLIER_LOW = MULTIPLIER.longValue();
    private static final long INCREMENT_HIGH = INCREMENT.shiftRight(Long.SIZE).longValue();
    private static final long INCREMENT_LOW = INCREMENT.longValue();
    private static final byte[] DIGITS = "0123456789ABCDEF".getBytes(US_ASCII);

    private final ByteBuffer bytes = ByteBuffer.allocate(ROW_BYTES);
    private final Text record = new Text().wrap(bytes.array(), 0, ROW_BYTES);
    private final long end;
    private long row;
    private long high;
    private long low;

    private TeraRows(long start, long end) {
        this.end = end;
        row = start - 1;
        // Step n is c (a^n - 1) / (a - 1). The power is taken modulo 2^128 (a - 1), so that the division is exact.
        BigInteger divisor = MULTIPLIER.subtract(BigInteger.ONE);
        BigInteger power = MULTIPLIER.modPow(BigInteger.valueOf(start), divisor.shiftLeft(2 * Long.SIZE));
        BigInteger state = power.subtract(BigInteger.ONE).divide(divisor).multiply(INCREMENT);
        high = state.shiftRight(Long.SIZE).longValue();
        low = state.longValue();
    }

    /** Returns an input of {@code rows} rows, divided among {@code tasks} map tasks by the bytes that they will write. */
    static InputFormat<Long, Text> input(long rows, int tasks) {
        return new InputFormat<>() {
            @Override
            public List<Split> splits(JobContext job) {
                long share = (rows + tasks - 1) / tasks;
                return LongStream.range(0, tasks)
                        .map(task -> Math.min(rows, task * share))
                        .mapToObj(start -> Split.of(
                                "the generated rows", start * ROW_BYTES, Math.min(share, rows - start) * ROW_BYTES))
                        .toList();
            }

            @Override
            public RecordReader<Long, Text> open(Split.Range range, TaskContext task) {
                return new TeraRows(range.start() / ROW_BYTES, range.end() / ROW_BYTES);
            }
        };
    }

    @Override
    public boolean next() {
        if (row + 1 == end) {
            return false;
        }
        row++;
        step();
        bytes.clear().putLong(high).putShort((short) (low >>> 48)).putShort((short) 0x0011);
        for (int digit = 31; digit >= 0; digit--) {
            bytes.put(digit < 16 ? hexDigit(row, digit) : DIGITS[0]);
        }
        bytes.putInt(0x8899aabb);
        for (int digit = 11; digit >= 0; digit--) {
            bytes.putInt(hexDigit(low, digit) * 0x01010101);
        }
        bytes.putInt(0xccddeeff);
        return true;
    }

    private void step() {
        // multiplyHigh is signed. The multiplier's low half is positive, so only a negative state needs correcting.
        long carried = Math.multiplyHigh(low, MULTIPLIER_LOW) + (low < 0 ? MULTIPLIER_LOW : 0);
        high = carried + high * MULTIPLIER_LOW + low * MULTIPLIER_HIGH + INCREMENT_HIGH;
        low = low * MULTIPLIER_LOW + INCREMENT_LOW;
        high += Long.compareUnsigned(low, INCREMENT_LOW) < 0 ? 1 : 0;
    }

    private static byte hexDigit(long number, int fromRight) {
        return DIGITS[(int) (number >>> (4 * fromRight)) & 0xf];
    }

    @Override
    public Long key() {
        return row;
    }

    @Override
    public Text value() {
        return record;
    }

    @Override
    public long offset() {
        return row * ROW_BYTES;
    }
}
