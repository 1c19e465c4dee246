package io.ringsort.bench.buffer;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/** A key as a Hadoop user writes one for a secondary sort: by user, newest first. */
public final class EventKey implements WritableComparable<EventKey> {
    private int user;
    private long time;

    void set(int newUser, long newTime) {
        user = newUser;
        time = newTime;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeInt(user);
        out.writeLong(time);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        set(in.readInt(), in.readLong());
    }

    @Override
    public int compareTo(EventKey other) {
        return user != other.user ? Integer.compare(user, other.user) : Long.compare(other.time, time);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EventKey key && compareTo(key) == 0;
    }

    @Override
    public int hashCode() {
        return user;
    }

    /** The same order on bytes. It is set on the job and not registered, so that a job can also go without it. */
    public static final class RawOrder extends WritableComparator {
        public RawOrder() {
            super(EventKey.class);
        }

        @Override
        public int compare(
                byte[] left, int leftOffset, int leftLength, byte[] right, int rightOffset, int rightLength) {
            int byUser = Integer.compare(readInt(left, leftOffset), readInt(right, rightOffset));
            return byUser != 0
                    ? byUser
                    : Long.compare(
                            readLong(right, rightOffset + Integer.BYTES), readLong(left, leftOffset + Integer.BYTES));
        }
    }
}
