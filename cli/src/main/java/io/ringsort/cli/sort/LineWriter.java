package io.ringsort.cli.sort;

import io.ringsort.cli.files.Output;
import java.util.function.LongConsumer;

/** Ends lines and gathers them into large writes. */
final class LineWriter {
    private static final int WRITE_BYTES = 256 << 10;

    private final byte[] buffer = new byte[WRITE_BYTES];
    private final Output output;
    private final byte terminator;
    private final LongConsumer bytesWritten;
    private int filled;

    LineWriter(Output output, byte terminator, LongConsumer bytesWritten) {
        this.output = output;
        this.terminator = terminator;
        this.bytesWritten = bytesWritten;
    }

    void write(byte[] line, int offset, int length) {
        int at = offset;
        int left = length;
        while (left >= buffer.length - filled) {
            int room = buffer.length - filled;
            System.arraycopy(line, at, buffer, filled, room);
            filled += room;
            at += room;
            left -= room;
            flush();
        }
        System.arraycopy(line, at, buffer, filled, left);
        buffer[filled + left] = terminator;
        filled += left + 1;
    }

    void flush() {
        output.write(buffer, filled);
        bytesWritten.accept(filled);
        filled = 0;
    }
}
