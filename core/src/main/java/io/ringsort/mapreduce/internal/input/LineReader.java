package io.ringsort.mapreduce.internal.input;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Finds the lines of one range of a stream, in place in its buffer.
 *
 * <p>A range owns the lines that start after its first byte and at or before its end, and the line at offset 0 if it
 * starts there. So neighbouring ranges never share a line or leave one out.
 */
public final class LineReader {
    static final int BUFFER_BYTES = 128 << 10;

    /** Enough to finish a usual line past the end of the range, in the same read. */
    static final int OVERRUN_BYTES = 1024;

    private static final int BOM_BYTES = 3;

    /** Where lines end, and how long they may be. */
    public static final class Layout {
        /** Empty for LF, CR and CRLF. */
        private final byte[] delimiter;

        /** A line of this size or more, with its terminator, is skipped. */
        private final long maxLength;

        public Layout(byte[] delimiter, long maxLength) {
            this.delimiter = delimiter;
            this.maxLength = maxLength;
        }

        /** Returns whether two occurrences of the delimiter can share bytes, so that not every one ends a line. */
        public boolean overlapsItself() {
            for (int shared = 1; shared < delimiter.length; shared++) {
                if (Arrays.equals(delimiter, 0, shared, delimiter, delimiter.length - shared, delimiter.length)) {
                    return true;
                }
            }
            return false;
        }

        /** Returns where to read from, to see every terminator that ends after {@code start}. */
        long readFrom(long start) {
            return overlapsItself() ? 0 : Math.max(0, start - Math.max(0, delimiter.length - 1));
        }
    }

    private final InputStream in;
    private final byte[] delimiter;
    private final long maxLength;
    private final long start;
    private final long end;
    private final Text line = new Text();

    private byte[] buffer;
    private long bufferOffset; // of buffer[0] in the stream
    private int position; // the first byte that is still needed
    private int limit;
    private boolean begun;
    private boolean drained;

    private long offset;
    private long nextOffset;
    private long skipped;
    private long given;

    /** Whether {@link #next} has returned true, and not been called since. */
    private boolean hasLine;

    /** Reads the range from {@code start} to {@code end} of a stream that stands at {@link Layout#readFrom}. */
    LineReader(InputStream in, Layout layout, long start, long end, int bufferBytes) {
        this.in = in;
        this.start = start;
        this.end = end;
        delimiter = layout.delimiter;
        maxLength = layout.maxLength;
        buffer = new byte[bufferBytes];
        bufferOffset = layout.readFrom(start);
        nextOffset = bufferOffset;
        offset = start;
    }

    public static LineReader ofWhole(InputStream in) {
        return new LineReader(in, new Layout(new byte[0], Long.MAX_VALUE), 0, Long.MAX_VALUE, BUFFER_BYTES);
    }

    public boolean next() throws IOException {
        hasLine = false;
        if (!begun) {
            begin();
        }
        while (nextOffset <= end) {
            offset = nextOffset;
            long size = scan(maxLength);
            if (size == 0) {
                return false;
            }
            if (size < maxLength) {
                given++;
                hasLine = true;
                return true;
            }
            skipped++;
        }
        return false;
    }

    /** Returns the current line without its terminator, as a view that {@link #next} overwrites. */
    public Text line() {
        return line;
    }

    /** Returns a failure that names the current line. */
    public JobException failure(RuntimeException cause) {
        return FailureWording.at("at offset " + offset, cause, describeRecord(0));
    }

    boolean hasLine() {
        return hasLine;
    }

    /** Describes the current line of a range that has {@code linesBefore} it. */
    String describeRecord(long linesBefore) {
        return " (line " + (linesBefore + given + skipped) + ", " + FailureWording.describeStart(line) + ")";
    }

    long offset() {
        return offset;
    }

    /** Returns how many lines have been skipped for their length. */
    long skipped() {
        return skipped;
    }

    private void begin() throws IOException {
        begun = true;
        if (start == 0) {
            skipByteOrderMark();
            return;
        }
        long size;
        do {
            size = scan(0);
        } while (size > 0 && nextOffset <= start);
    }

    private void skipByteOrderMark() throws IOException {
        while (limit < BOM_BYTES && !drained) {
            refill();
        }
        if (limit < BOM_BYTES) {
            return;
        }
        int firstTwo = (buffer[0] & 0xff) << Byte.SIZE | (buffer[1] & 0xff);
        if (firstTwo == 0xefbb && buffer[2] == (byte) 0xbf) {
            position = BOM_BYTES;
        } else if ((firstTwo == 0xfffe || firstTwo == 0xfeff) && Bytes.indexOf(buffer, 0, limit, (byte) 0) >= 0) {
            throw new IOException("the file is UTF-16; save it as UTF-8");
        }
    }

    /**
     * Moves past one line, and points {@link #line} at it unless it has {@code tooLong} bytes or more.
     *
     * @return its size with its terminator, which is 0 only if there are no more lines
     */
    private long scan(long tooLong) throws IOException {
        long lineStart = bufferOffset + position;
        int from = position;
        while (true) {
            int found = delimiter.length == 0 ? LineEnds.find(buffer, from, limit) : findDelimiter(from);
            if (found < 0) {
                if (drained) {
                    return take(lineStart, limit, 0);
                }
                from = Math.max(from, limit - Math.max(0, delimiter.length - 1));
            } else if (delimiter.length != 0 || buffer[found] == '\n') {
                return take(lineStart, found, Math.max(1, delimiter.length));
            } else if (found + 1 < limit || drained) {
                return take(lineStart, found, found + 1 < limit && buffer[found + 1] == '\n' ? 2 : 1);
            } else {
                from = found; // a line feed may follow
            }
            if (bufferOffset + from - lineStart >= tooLong) {
                position = from;
                if (bufferOffset + from > end && tooLong == 0) {
                    nextOffset = Long.MAX_VALUE; // the range lies inside one line, whose end is no concern of it
                    return 0;
                }
            }
            from -= refill();
        }
    }

    private long take(long lineStart, int terminator, int terminatorBytes) {
        line.wrap(buffer, position, terminator - position);
        position = terminator + terminatorBytes;
        nextOffset = bufferOffset + position;
        return nextOffset - lineStart;
    }

    private int findDelimiter(int from) {
        return indexOf(buffer, from, limit, delimiter);
    }

    /** Returns the index of the first whole {@code pattern} in {@code [from, to)}, or -1. */
    static int indexOf(byte[] bytes, int from, int to, byte[] pattern) {
        int lastStart = to - pattern.length;
        int at = Bytes.indexOf(bytes, from, lastStart + 1, pattern[0]);
        while (at >= 0 && !Arrays.equals(bytes, at + 1, at + pattern.length, pattern, 1, pattern.length)) {
            at = Bytes.indexOf(bytes, at + 1, lastStart + 1, pattern[0]);
        }
        return at;
    }

    /** Drops the bytes before {@link #position}, reads more, and returns how far the rest has moved. */
    private int refill() throws IOException {
        int dropped = position;
        if (dropped > 0) {
            System.arraycopy(buffer, dropped, buffer, 0, limit - dropped);
            bufferOffset += dropped;
            limit -= dropped;
            position = 0;
        } else if (limit == buffer.length) {
            if (limit >= ByteSink.MAX_RECORD_BYTES) {
                throw new IOException("a line is over the limit of 1 GiB; a maximum length skips such lines");
            }
            buffer = Arrays.copyOf(buffer, Math.min(2 * limit, ByteSink.MAX_RECORD_BYTES));
        }
        // Reads shrink towards the end of the range, to take little of the next split, and double past it for a long
        // line.
        long fromEnd = Math.min(Math.abs(end - (bufferOffset + limit)), BUFFER_BYTES);
        // A channel stages each read in native memory of the same size, and keeps that.
        int wanted = (int) Math.min(fromEnd + OVERRUN_BYTES, BUFFER_BYTES);
        int count = in.read(buffer, limit, Math.min(buffer.length - limit, wanted));
        drained = count < 0;
        limit += Math.max(count, 0);
        return dropped;
    }
}
