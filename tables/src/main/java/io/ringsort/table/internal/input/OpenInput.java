package io.ringsort.table.internal.input;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.mapreduce.Compression;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Input;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An input that is being read, whose failures name it. Reads at a position may come from several threads at once. */
public final class OpenInput implements AutoCloseable {
    /** The JDK reads through a native buffer as large as the read, which each thread keeps. */
    private static final int MAX_READ_BYTES = 160 << 10;

    private static final int MIN_READ_BYTES = 8 << 10;

    private final Input input;
    private final ReadableByteChannel channel;
    private @Nullable InputStream filtered;

    /** What has been looked at, and is still to be read. */
    private final ByteSink ahead = new ByteSink();

    /** A terminal says only once that it has ended. */
    private boolean ended;

    public OpenInput(Input input) {
        this.input = input;
        try {
            channel = input.open();
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    public Input input() {
        return input;
    }

    /** Shows the next {@code count} bytes or more in {@link #ahead}, or all that are left, and returns how many. */
    public int lookAhead(int count) {
        while (ahead.length() < count && !ended) {
            int wanted = Math.max(MIN_READ_BYTES, count - ahead.length());
            ahead.setLength(ahead.length() + Math.max(0, readOn(ahead.reserve(wanted), ahead.length(), wanted)));
        }
        return ahead.length();
    }

    /** Returns an array that has slack, and lasts until the next call of any other method. */
    public byte[] ahead() {
        return ahead.array();
    }

    /** Passes over bytes that have been looked at. */
    public void skip(int count) {
        System.arraycopy(ahead.array(), count, ahead.array(), 0, ahead.length() - count);
        ahead.setLength(ahead.length() - count);
    }

    /** Turns a stream into the one that is read in its place. */
    @FunctionalInterface
    public interface Filter {
        InputStream apply(InputStream unread) throws IOException;
    }

    /** From now on, gives what the unread bytes stand for. */
    void decompress(Compression format) {
        filter(format::decompress);
    }

    /** From now on, gives what {@code filter} makes of the unread bytes. */
    public void filter(Filter filter) {
        InputStream seen = new ByteArrayInputStream(Arrays.copyOf(ahead.array(), ahead.length()));
        InputStream unread =
                ended ? seen : new SequenceInputStream(seen, filtered != null ? filtered : new StoredBytes());
        ahead.setLength(0);
        ended = false;
        try {
            filtered = filter.apply(unread);
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    /** Returns 0 for what can only be read from start to end. */
    long sizeIfRegular() {
        try {
            return input.isRegular() && filtered == null ? file().size() : 0;
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    private FileChannel file() {
        return (FileChannel) channel;
    }

    /** Refuses a regular file that has been cut while it was read, which would otherwise just end early. */
    void checkSize(long sizeAtStart) {
        if (sizeAtStart > 0 && sizeIfRegular() < sizeAtStart) {
            throw hasBecomeShorter();
        }
    }

    private TableException hasBecomeShorter() {
        return cannotRead(new EOFException("it has become shorter"));
    }

    long position() {
        try {
            return file().position() - ahead.length();
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    void moveTo(long position) {
        try {
            file().position(position);
            ahead.clear(0);
            ended = false;
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    /** Reads some bytes, and returns how many, or -1 at the end. */
    int read(byte[] target, int offset, int length) {
        if (ahead.length() == 0) {
            return ended ? -1 : readOn(target, offset, length);
        }
        int count = Math.min(length, ahead.length());
        System.arraycopy(ahead.array(), 0, target, offset, count);
        skip(count);
        return count;
    }

    private int readOn(byte[] target, int offset, int length) {
        try {
            int count = filtered == null ? readStored(target, offset, length) : filtered.read(target, offset, length);
            ended = count < 0;
            if (ended && filtered != null) {
                filtered.close(); // not in close(), which another thread may call during a read
            }
            return count;
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    private int readStored(byte[] target, int offset, int length) throws IOException {
        return channel.read(ByteBuffer.wrap(target, offset, Math.min(length, MAX_READ_BYTES)));
    }

    /** As {@link #read}, from {@code position}. */
    int readAt(long position, byte[] target, int offset, int length) {
        try {
            return file().read(ByteBuffer.wrap(target, offset, Math.min(length, MAX_READ_BYTES)), position);
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    /** Appends {@code length} bytes, or returns false with all that were left. A small input takes little heap. */
    public boolean append(ByteSink target, int length) {
        for (int end = target.length() + length; target.length() < end; ) {
            int wanted =
                    Math.min(end - target.length(), Math.max(MIN_READ_BYTES, 16 * Math.min(target.length(), length)));
            int count = read(target.reserve(wanted), target.length(), wanted);
            if (count < 0) {
                return false;
            }
            target.setLength(target.length() + count);
        }
        return true;
    }

    /** Reads bytes that the file was seen to have. */
    void readFully(long position, byte[] target, int length) {
        for (int done = 0; done < length; ) {
            int count = readAt(position + done, target, done, length - done);
            if (count < 0) {
                throw hasBecomeShorter();
            }
            done += count;
        }
    }

    /** Refuses a line that has no end after {@code bytes}. */
    public void checkLineLength(long bytes) {
        if (bytes >= ByteSink.MAX_RECORD_BYTES) {
            throw new TableException("a line of " + input + " reaches the limit of 1 GiB");
        }
    }

    /** Leaves a stream open: it is the caller's, and standard input may be named twice. */
    @Override
    public void close() {
        try {
            if (!input.isStream()) {
                channel.close();
            }
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    @Override
    public String toString() {
        return input.toString();
    }

    private TableException cannotRead(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new TableException(
                    "cannot read " + input + ": it is not all in the encoding that its mark or --encoding names");
        }
        boolean cutShort = cause instanceof EOFException && cause.getMessage() == null;
        return new TableException("cannot read " + input, cutShort ? new EOFException("it is cut short") : cause);
    }

    /** The JDK's own stream over a channel asks for its position, which a pipe has not. */
    private final class StoredBytes extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            return readStored(target, offset, length);
        }
    }
}
