package io.ringsort.mapreduce.internal.output;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.KeyOrder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Takes the bytes of any number of files at once, and later gives them back a file at a time. It is a sort by the file's number. */
final class FileSpool implements AutoCloseable {

    /** Creates the real file. */
    @FunctionalInterface
    interface Target {
        OutputStream create() throws IOException;
    }

    private final SortBuffer pieces;
    private final List<Target> targets = new ArrayList<>();

    FileSpool(Settings settings) {
        pieces = Engine.builder(KeyOrder.of(RawComparators.INT), settings).openBuffer();
    }

    OutputStream add(Target target) {
        int number = targets.size();
        targets.add(target);
        return new OutputStream() {
            @Override
            public void write(int b) {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                Objects.checkFromIndexSize(offset, length, bytes.length);
                for (int done = 0; done < length; done += Block.TARGET_BYTES) {
                    ByteSink record = pieces.collector().begin();
                    record.writeInt(number);
                    pieces.collector().endKey();
                    record.write(bytes, offset + done, Math.min(length - done, Block.TARGET_BYTES));
                    pieces.collector().commit();
                }
            }
        };
    }

    /** Creates, writes and closes each file in turn. */
    void writeAll() throws IOException {
        RecordScanner records = new RecordScanner(pieces.finish().openOnce(same -> same));
        records.enter(0);
        records.next();
        for (int number = 0; number < targets.size(); number++) {
            try (OutputStream file = targets.get(number).create()) {
                for (;
                        records.hasRecord() && Bytes.getInt(records.array(), records.keyOffset()) == number;
                        records.next()) {
                    file.write(records.array(), records.valueOffset(), records.valueLength());
                }
            }
        }
    }

    @Override
    public void close() {
        pieces.close();
    }
}
