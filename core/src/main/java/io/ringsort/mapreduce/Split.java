package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What one map task reads: one range of a file, or several.
 *
 * @param ranges what to read, in order; at least one
 * @param hosts the machines that hold the data, which a cluster prefers for the task
 */
public record Split(List<Range> ranges, List<String> hosts) {
    /** Copies the lists. */
    public Split {
        ranges = List.copyOf(ranges);
        hosts = List.copyOf(hosts);
        if (ranges.isEmpty()) {
            throw new IllegalArgumentException("a split needs at least one range");
        }
    }

    /** Returns a split of one range, with no hosts. */
    public static Split of(String file, long start, long length) {
        return new Split(List.of(new Range(file, start, length)), List.of());
    }

    /** Returns the split that {@link #encode} turned into {@code bytes}. */
    public static Split decode(byte[] bytes) {
        ByteSource in = new ByteSource().wrap(bytes, 0, bytes.length);
        List<Range> ranges = new ArrayList<>();
        for (int count = in.readVInt(); count > 0; count--) {
            ranges.add(new Range(in.readString(), in.readVLong(), in.readVLong(), in.readString()));
        }
        List<String> hosts = new ArrayList<>();
        while (in.remaining() > 0) {
            hosts.add(in.readString());
        }
        return new Split(ranges, hosts);
    }

    /** Returns this split as bytes, to send to the machine that runs its task. */
    public byte[] encode() {
        ByteSink out = new ByteSink();
        out.writeVLong(ranges.size());
        for (Range range : ranges) {
            out.writeString(range.file());
            out.writeVLong(range.start());
            out.writeVLong(range.length());
            out.writeString(range.details());
        }
        hosts.forEach(out::writeString);
        return Arrays.copyOf(out.array(), out.length());
    }

    /** Returns the sum of the ranges' lengths. */
    public long length() {
        long length = 0;
        for (Range range : ranges) {
            length += range.length();
        }
        return length;
    }

    /**
     * A part of a file. A format that reads no files gives the fields a meaning of its own, such as a table and its rows.
     *
     * @param file the file's path
     * @param start the offset of the first byte
     * @param length the number of bytes
     * @param details whatever else the format needs to read it, which no message shows
     */
    public record Range(String file, long start, long length, String details) {
        /** Makes a range with no details. */
        public Range(String file, long start, long length) {
            this(file, start, length, "");
        }

        /** Refuses a negative start or length. */
        public Range {
            requireNonNull(file, "file");
            requireNonNull(details, "details");
            if (start < 0 || length < 0) {
                throw new IllegalArgumentException(
                        "a range of " + file + " cannot have start " + start + " and length " + length);
            }
        }

        /** Returns the offset after the last byte. */
        public long end() {
            return start + length;
        }

        @Override
        public String toString() {
            return "Range[file=" + file + ", start=" + start + ", length=" + length + "]";
        }
    }
}
