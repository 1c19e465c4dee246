package io.ringsort.bench.buffer;

import io.ringsort.bench.data.OutputCheck;
import io.ringsort.bench.data.Records;
import io.ringsort.bench.data.WrongOutputException;
import io.ringsort.bench.measure.Knobs;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/**
 * Times a sort with a reader that only adds up each record's size and last byte. The output is gone after that, so the
 * full check, which would cost as much as the sort, gets an untimed sort of its own.
 */
@SuppressWarnings("NullAway.Init") // prepare comes first
final class DrainingContender implements Contender {
    private final DrainingSort sort;

    private Records input;
    private Knobs knobs;
    private long expectedSum;
    private long sum;
    private long spills;

    DrainingContender(DrainingSort sort) {
        this.sort = sort;
    }

    @Override
    public void prepare(Records records, Knobs newKnobs) {
        input = records;
        knobs = newKnobs;
        sum = 0;
        expectedSum = 0;
        for (Records.Cursor record = records.cursor(); record.next(); ) {
            byte last = records.bytes()[record.valueOffset() + record.valueLength() - 1];
            expectedSum += record.keyLength() + record.valueLength() + last;
        }
    }

    @Override
    public void sort() {
        spills = sort.sort(input, knobs, this::add);
        if (sum != expectedSum) {
            throw new WrongOutputException("the records that came out do not add up to those that went in");
        }
    }

    private void add(int partition, DirectBuffer key, DirectBuffer value) {
        sum += key.capacity() + value.capacity() + value.getByte(value.capacity() - 1);
    }

    @Override
    public long spills() {
        return spills;
    }

    @Override
    public void verify() {
        OutputCheck check = new OutputCheck(input);
        ExpandableArrayBuffer record = new ExpandableArrayBuffer();
        sort.sort(input, knobs, (partition, key, value) -> {
            record.putBytes(0, key, 0, key.capacity());
            record.putBytes(key.capacity(), value, 0, value.capacity());
            check.accept(partition, record.byteArray(), 0, key.capacity(), value.capacity());
        });
        check.finish();
    }
}
