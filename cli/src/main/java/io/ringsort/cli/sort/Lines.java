package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.InputCutter;
import io.ringsort.table.internal.input.InputLines;
import io.ringsort.table.internal.input.OpenInput;
import io.ringsort.table.internal.rows.Preamble;
import io.ringsort.table.internal.sort.Content;
import io.ringsort.table.internal.sort.Reading;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lines, as GNU sort knows them. */
final class Lines implements Content {
    private final LineOrder order;
    private final byte terminator;
    private final boolean hasHeader;
    private final Reading reading;

    Lines(LineOrder order, byte terminator, boolean hasHeader, Reading reading) {
        this.order = order;
        this.terminator = terminator;
        this.hasHeader = hasHeader;
        this.reading = reading;
    }

    @Override
    public WordOrder keyOrder() {
        return order.keyOrder();
    }

    @Override
    public @Nullable Supplier<Fold> folds() {
        return order.isCounted() ? () -> new CountFold(!order.hasSortKeys()) : null;
    }

    @Override
    public void collect(SortBuffer buffer) {
        try (InputCutter cutter = new InputCutter(reading.inputs(), reading.decompression(), this::skipHeader)) {
            buffer.collect(() -> new Piece(cutter, order, terminator, reading::addBytes));
        }
    }

    private byte skipHeader(OpenInput input) {
        if (hasHeader) {
            reading.headerAndFooter().add(input.input(), Preamble.readFirstLine(input, terminator));
        }
        return terminator;
    }

    @Override
    public BlockSource format(BlockSource records) {
        return order.isCounted()
                ? new CountFormat(records, order, terminator)
                : new LineFormat(records, order, terminator);
    }

    @Override
    public Cursor open(Input input) {
        return new LineCursor(reading.decompression().open(input));
    }

    private final class LineCursor implements Cursor {
        private final OpenInput input;
        private final InputLines lines;
        private long lineNumber;

        LineCursor(OpenInput input) {
            this.input = input;
            lines = new InputLines(input, terminator, reading::addBytes);
        }

        @Override
        public boolean next() {
            if (lineNumber++ == 0 && hasHeader) {
                skipHeader(input);
                lineNumber++;
            }
            return lines.next();
        }

        @Override
        public void writeKey(ByteSink out) {
            order.writeKey(lines.array(), lines.start(), lines.end(), out);
        }

        @Override
        public void writeValue(ByteSink out) {
            order.writeValue(lines.array(), lines.start(), lines.end(), out);
        }

        @Override
        public long lineNumber() {
            return lineNumber;
        }

        @Override
        public String text() {
            return lines.text();
        }

        @Override
        public void close() {
            lines.close();
        }
    }
}
