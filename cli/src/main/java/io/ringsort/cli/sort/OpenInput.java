package io.ringsort.cli.sort;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.Input;
import io.ringsort.codec.internal.ByteSink;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** An input that is being read, whose failures name it. Reads at a position may come from several threads at once. */
final class OpenInput implements AutoCloseable {
    /** The JDK reads through a native buffer as large as the read, which each thread keeps. */
    private static final int MAX_READ_BYTES = 160 << 10;

    private final Input input;
    private final FileChannel channel;

    OpenInput(Input input) {
        this.input = input;
        try {
            channel = input.open();
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    /** Returns 0 for what can only be read from start to end. */
    long sizeIfRegular() {
        try {
            boolean regular = input.isStandard()
                    ? Files.isRegularFile(Input.pathOf(input.name()))
                    : input.size().isPresent();
            return regular ? channel.size() : 0;
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    long position() {
        try {
            return channel.position();
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    void moveTo(long position) {
        try {
            channel.position(position);
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    /** Reads some bytes, and returns how many, or -1 at the end. */
    int read(byte[] target, int offset, int length) {
        try {
            return channel.read(ByteBuffer.wrap(target, offset, Math.min(length, MAX_READ_BYTES)));
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    /** As {@link #read}, from {@code position}. */
    int readAt(long position, byte[] target, int offset, int length) {
        try {
            return channel.read(ByteBuffer.wrap(target, offset, Math.min(length, MAX_READ_BYTES)), position);
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    /** Appends {@code length} bytes, or returns false with all that were left. A small input takes little heap. */
    boolean append(ByteSink target, int length) {
        for (int end = target.length() + length; target.length() < end; ) {
            int wanted = Math.min(end - target.length(), Math.max(8 << 10, 16 * Math.min(target.length(), length)));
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
                throw cannotRead(new EOFException("it has become shorter"));
            }
            done += count;
        }
    }

    /** Refuses a line that has no end after {@code bytes}. */
    void checkLineLength(long bytes) {
        if (bytes >= ByteSink.MAX_RECORD_BYTES) {
            throw new CommandException("a line of " + input + " reaches the limit of 1 GiB");
        }
    }

    /** Leaves standard input open, because it may be named twice. */
    @Override
    public void close() {
        try {
            if (!input.isStandard()) {
                channel.close();
            }
        } catch (IOException e) {
            throw cannotRead(e);
        }
    }

    private CommandException cannotRead(IOException cause) {
        return new CommandException("cannot read " + input, cause);
    }
}
