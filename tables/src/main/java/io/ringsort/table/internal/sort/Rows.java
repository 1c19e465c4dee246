package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.table.internal.columns.SeenColumns;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.OpenInput;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.rows.RowCutter;
import io.ringsort.table.internal.rows.TableFile;
import io.ringsort.table.internal.rows.TableReader;
import java.util.function.Supplier;

/** The rows of tables, which come out as they came in. */
public final class Rows implements Content {
    private final TableFormat format;
    private final Supplier<RowEncoder> encoders;
    private final SeenColumns seen;
    private final Reading reading;

    public Rows(TableFormat format, Supplier<RowEncoder> encoders, SeenColumns seen, Reading reading) {
        this.format = format;
        this.encoders = encoders;
        this.seen = seen;
        this.reading = reading;
    }

    @Override
    public WordOrder keyOrder() {
        return WordOrder.UNSIGNED;
    }

    private TableFile readLayout(OpenInput input) {
        TableFile table = format.readLayout(input);
        reading.headerAndFooter().add(table);
        return table;
    }

    @Override
    public void collect(SortBuffer buffer) {
        try (RowCutter cutter =
                new RowCutter(reading.inputs(), reading.decompression(), this::readLayout, reading::addBytes)) {
            buffer.collect(() -> new RowPiece(cutter.new Piece(), encoders.get()));
        }
    }

    @Override
    public Cursor open(Input input) {
        return new RowCursor(
                new TableReader(input, reading.decompression(), this::readLayout, reading::addBytes), encoders.get());
    }

    @Override
    public void checkColumns() {
        seen.check();
    }

    @Override
    public BlockSource format(BlockSource records) {
        RecordView record = new RecordView();
        RowEncoder encoder = encoders.get();
        Text row = new Text();
        return block -> records.fill(block) && keepRows(block, record, encoder, row);
    }

    private static boolean keepRows(Block block, RecordView record, RowEncoder encoder, Text row) {
        byte[] bytes = block.array();
        int written = 0;
        for (int at = 0, end = block.length(); at < end; at = record.end()) {
            record.wrap(bytes, at);
            encoder.findRow(row.wrap(bytes, record.valueOffset(), record.valueLength()));
            System.arraycopy(bytes, row.offset(), bytes, written, row.length());
            written += row.length();
        }
        block.bytes().setLength(written);
        return true;
    }

    private record RowCursor(TableReader reader, RowEncoder encoder) implements Cursor {
        @Override
        public boolean next() {
            return reader.next();
        }

        @Override
        public void writeKey(ByteSink out) {
            encoder.writeKey(reader.row(), out);
        }

        @Override
        public void writeValue(ByteSink out) {
            reader.row().copyTo(out);
        }

        @Override
        public long lineNumber() {
            return reader.row().line();
        }

        @Override
        public String text() {
            ByteSink row = new ByteSink();
            writeValue(row);
            return new Text().wrap(row.array(), 0, row.length()).toString().stripTrailing();
        }

        @Override
        public void close() {
            reader.close();
        }
    }
}
