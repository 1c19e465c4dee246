package io.ringsort.bench.data;

import java.util.Arrays;

/**
 * Judges a side's output by its input: partitions ascend, keys ascend within each, and the records are the same. Two
 * sides that pass differ at most in the order of equal keys, which Hadoop leaves open, and in how far they combined.
 */
public final class OutputCheck {
    private final Records input;
    private final FieldType keys;
    private final boolean combines;

    private byte[] lastKey = new byte[0];
    private int lastKeyLength;
    private int lastPartition = -1;
    private long count;
    private long distinct;
    private long fingerprint;

    public OutputCheck(Records input) {
        this.input = input;
        keys = input.workload().key();
        combines = input.workload().combines();
    }

    /** Takes the output's next record, whose value follows its key in {@code bytes}. */
    public void accept(int partition, byte[] bytes, int keyOffset, int keyLength, int valueLength) {
        int order = partition != lastPartition
                ? Integer.compare(lastPartition, partition)
                : keys.compare(lastKey, 0, lastKeyLength, bytes, keyOffset, keyLength);
        if (order > 0) {
            throw new WrongOutputException("record " + count + ", in partition " + partition + ", is out of order");
        }
        if (lastKey.length < keyLength) {
            lastKey = Arrays.copyOf(lastKey, 2 * keyLength);
        }
        System.arraycopy(bytes, keyOffset, lastKey, 0, keyLength);
        lastKeyLength = keyLength;
        lastPartition = partition;
        count++;
        distinct += order < 0 ? 1 : 0;
        fingerprint += hash(partition, bytes, keyOffset, keyLength, valueLength);
    }

    /** Called after the last record. */
    public void finish() {
        if (!combines && count != input.count()) {
            throw new WrongOutputException(input.count() + " records went in and " + count + " came out");
        }
        if (combines && count == input.count() && distinct < count) {
            throw new WrongOutputException("the combiner did not run");
        }
        long expected = 0;
        for (Records.Cursor record = input.cursor(); record.next(); ) {
            expected += hash(
                    record.partition(), input.bytes(), record.keyOffset(), record.keyLength(), record.valueLength());
        }
        if (fingerprint != expected) {
            throw new WrongOutputException("the records that came out are not those that went in");
        }
    }

    /** Under a summing combiner the hash is linear in the value, so any way of adding up gives the same total. */
    private long hash(int partition, byte[] bytes, int keyOffset, int keyLength, int valueLength) {
        long keyHash = Hashes.of(partition, bytes, keyOffset, keyLength);
        return combines
                ? keyHash * FieldType.intAt(bytes, keyOffset + keyLength)
                : Hashes.of(keyHash, bytes, keyOffset + keyLength, valueLength);
    }
}
