package io.ringsort.cli.jobs;

import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.TaskContext;
import java.math.BigInteger;
import java.util.zip.CRC32;

/**
 * The checksum of Hadoop's TeraValidate: the sum of every record's CRC-32, in any order. A terabyte's sum overflows a
 * long, so each half of the CRC has a counter of its own.
 */
final class TeraChecksum {
    private enum Sum {
        HIGH_HALVES,
        LOW_HALVES
    }

    private final CRC32 crc = new CRC32();
    private long highHalves;
    private long lowHalves;

    void add(Text record) {
        crc.reset();
        crc.update(record.array(), record.offset(), record.length());
        highHalves += crc.getValue() >>> Short.SIZE;
        lowHalves += crc.getValue() & 0xffff;
    }

    void count(TaskContext task) {
        task.counter(Sum.HIGH_HALVES).add(highHalves);
        task.counter(Sum.LOW_HALVES).add(lowHalves);
    }

    /** Returns the line that Hadoop's TeraValidate writes. */
    static String line(Counters counts) {
        BigInteger high = BigInteger.valueOf(counts.get(Sum.HIGH_HALVES)).shiftLeft(Short.SIZE);
        return "checksum\t"
                + high.add(BigInteger.valueOf(counts.get(Sum.LOW_HALVES))).toString(16);
    }
}
