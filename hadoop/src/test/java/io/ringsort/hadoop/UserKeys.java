package io.ringsort.hadoop;

import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;

/** Keys and comparators as Hadoop's users write them, careless habits included. */
final class UserKeys {
    private UserKeys() {}

    /** Has only {@code compareTo}: by group, then by time descending. */
    public static class Event implements WritableComparable<Event> {
        int group;
        long time;

        Event set(int newGroup, long newTime) {
            group = newGroup;
            time = newTime;
            return this;
        }

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(group);
            out.writeLong(time);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            group = in.readInt();
            time = in.readLong();
        }

        @Override
        public int compareTo(Event other) {
            return group != other.group ? Integer.compare(group, other.group) : Long.compare(other.time, time);
        }
    }

    /** Relies on the stream classes of the stock buffer. */
    public static final class CastingEvent extends Event {
        @Override
        public void write(DataOutput out) throws IOException {
            super.write((DataOutputStream) out);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            super.readFields((DataInputStream) in);
        }
    }

    public static class RawEventOrder extends WritableComparator {
        @Override
        public int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            int byGroup = Integer.compare(readInt(left, leftAt), readInt(right, rightAt));
            return byGroup != 0 ? byGroup : Long.compare(readLong(right, rightAt + 4), readLong(left, leftAt + 4));
        }
    }

    /** Overrides only the comparison of objects. */
    public static final class ByGroup extends WritableComparator {
        public ByGroup() {
            super(Event.class, true);
        }

        @Override
        @SuppressWarnings("rawtypes")
        public int compare(WritableComparable left, WritableComparable right) {
            return Integer.compare(((Event) left).group, ((Event) right).group);
        }
    }

    /** Its registered comparator has no fields. */
    public static final class RegisteredEvent extends Event {
        static {
            WritableComparator.define(RegisteredEvent.class, new RawEventOrder());
        }
    }

    /** Its registered comparator cannot be made again, but holds only another that has no state. */
    public static final class DelegatingEvent extends Event {
        static {
            WritableComparator.define(DelegatingEvent.class, new Reversed(new RawEventOrder()));
        }
    }

    private static final class Reversed extends WritableComparator {
        private WritableComparator order;

        Reversed(WritableComparator order) {
            this.order = order;
        }

        @Override
        public int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            return order.compare(right, rightAt, rightLength, left, leftAt, leftLength);
        }
    }

    /** May override anything, as far as the plugin can tell. */
    public static final class OwnKeyFields extends KeyFieldBasedComparator<Text, Text> {}

    /** Its registered comparator decodes into fields of its own. */
    public static final class ScratchEvent extends Event {
        static {
            WritableComparator.define(ScratchEvent.class, new WritableComparator() {
                private final Scratch scratch = new Scratch();

                @Override
                public int compare(byte[] left, int leftAt, int leftSize, byte[] right, int rightAt, int rightSize) {
                    return scratch.compare(left, leftAt, right, rightAt);
                }
            });
        }
    }

    /** All its instances decode into the same objects. */
    public static final class StaticScratchOrder extends WritableComparator {
        private static final Scratch SCRATCH = new Scratch();

        @Override
        public int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            return SCRATCH.compare(left, leftAt, right, rightAt);
        }
    }

    /** Gives wrong answers if two threads use it at once. */
    private static final class Scratch {
        private final DataInputBuffer input = new DataInputBuffer();
        private final Event first = new Event();
        private final Event second = new Event();

        int compare(byte[] left, int leftAt, byte[] right, int rightAt) {
            try {
                input.reset(left, leftAt, 12);
                first.readFields(input);
                input.reset(right, rightAt, 12);
                second.readFields(input);
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
            return first.compareTo(second);
        }
    }

    /** Extends a built-in comparator, but has another order. */
    public static final class DescendingText extends Text.Comparator {
        @Override
        public int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            return super.compare(right, rightAt, rightLength, left, leftAt, leftLength);
        }
    }

    /** Has the bytes of a {@code Text}. */
    public static final class Name extends Text {}

    /** Sorts by length first. */
    public static final class Blob implements WritableComparable<Blob> {
        byte[] bytes = {};

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeShort(bytes.length);
            out.write(bytes);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            bytes = new byte[in.readUnsignedShort()];
            in.readFully(bytes);
        }

        @Override
        public int compareTo(Blob other) {
            int byLength = Integer.compare(bytes.length, other.bytes.length);
            return byLength != 0 ? byLength : Arrays.compare(bytes, other.bytes);
        }
    }
}
