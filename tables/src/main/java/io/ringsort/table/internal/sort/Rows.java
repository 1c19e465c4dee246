package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.collect.PieceReader;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.columns.RowKeys;
import io.ringsort.table.internal.columns.SeenColumns;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.OpenInput;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.RowCutter;
import io.ringsort.table.internal.rows.TableFile;
import io.ringsort.table.internal.rows.TableReader;
import java.util.function.Supplier;

/** The rows of tables. A record's key is the sort keys of its columns, and its value the row with its line end. */
public final class Rows implements Content {
    private final TableFormat format;
    private final Supplier<RowKeys> keys;
    private final SeenColumns seen;
    private final Reading reading;

    public Rows(TableFormat format, Supplier<RowKeys> keys, SeenColumns seen, Reading reading) {
        this.format = format;
        this.keys = keys;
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
            buffer.collect(() -> new RowPiece(cutter.new Piece(), keys.get()));
        }
    }

    @Override
    public Cursor open(Input input) {
        return new RowCursor(
                new TableReader(input, reading.decompression(), this::readLayout, reading::addBytes), keys.get());
    }

    @Override
    public void checkColumns() {
        seen.check();
    }

    @Override
    public BlockSource format(BlockSource records) {
        RecordView record = new RecordView();
        return block -> records.fill(block) && keepValues(block, record);
    }

    private static boolean keepValues(Block block, RecordView record) {
        byte[] bytes = block.array();
        int written = 0;
        for (int at = 0, end = block.length(); at < end; at = record.end()) {
            record.wrap(bytes, at);
            System.arraycopy(bytes, record.valueOffset(), bytes, written, record.valueLength());
            written += record.valueLength();
        }
        block.bytes().setLength(written);
        return true;
    }

    private record RowPiece(RowCutter.Piece piece, RowKeys keys) implements PieceReader {
        @Override
        public boolean take(Sink out) {
            return piece.take(out::awaitTurn);
        }

        @Override
        public void read(Sink out) {
            try {
                for (Row row = piece.read(out::awaitTurn); row.next(); ) {
                    encode(row, out);
                }
            } catch (TableException e) {
                out.awaitTurn(); // so that the first bad row is the one to be named, on any number of threads
                throw e;
            }
        }

        private void encode(Row row, Sink out) {
            ByteSink record = out.begin();
            keys.write(row, record);
            out.endKey();
            row.copyTo(record);
            out.commit();
        }
    }

    private record RowCursor(TableReader reader, RowKeys keys) implements Cursor {
        @Override
        public boolean next() {
            return reader.next();
        }

        @Override
        public void writeKey(ByteSink out) {
            keys.write(reader.row(), out);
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
