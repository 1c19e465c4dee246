package io.ringsort.hadoop.internal.yarn;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeySlots;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A Ringsort job's key or value in Hadoop's shuffle: its codec's bytes alone, since IFile keeps their length. */
final class Encoded implements Writable {
    private final ByteSink bytes = new ByteSink();

    int length() {
        return bytes.length();
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.write(bytes.array(), 0, bytes.length());
    }

    /** Takes all that is left, since a reducer's context gives each key and value a stream that ends with it. */
    @Override
    public void readFields(DataInput in) throws IOException {
        int length = ((InputStream) in).available();
        bytes.setLength(0);
        in.readFully(bytes.reserve(length), 0, length);
        bytes.setLength(length);
    }

    /** The job's sort order, for the merges of Hadoop's shuffle. Each merge has an instance of its own. */
    static final class Order extends Configured implements RawComparator<Encoded> {
        private final ByteSink[] copies = {new ByteSink(), new ByteSink()};
        private @Nullable KeySlots slots;

        @Override
        public int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            if (slots == null) {
                slots = ShippedJob.load(getConf()).shuffle().sortOrder().newSlots(2);
            }
            load(slots, 0, left, leftAt, leftLength);
            load(slots, 1, right, rightAt, rightLength);
            return slots.compare(0, 1);
        }

        /** Copies a key that ends too near the end of its array for a whole word to be read there. */
        private void load(KeySlots into, int slot, byte[] bytes, int offset, int length) {
            if (bytes.length - offset - length >= Bytes.SLACK) {
                into.load(slot, bytes, offset, length);
            } else {
                ByteSink copy = copies[slot];
                copy.setLength(0);
                copy.write(bytes, offset, length);
                into.load(slot, copy.array(), 0, length);
            }
        }

        @Override
        public int compare(Encoded left, Encoded right) {
            return compare(left.bytes.array(), 0, left.length(), right.bytes.array(), 0, right.length());
        }
    }

    /** Spares Hadoop a comparison for each record: the reduce task finds the groups itself. */
    @SuppressWarnings("UnusedVariable") // the interface names the parameters
    static final class OneGroup implements RawComparator<Encoded> {
        @Override
        public int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            return 0;
        }

        @Override
        public int compare(Encoded left, Encoded right) {
            return 0;
        }
    }
}
