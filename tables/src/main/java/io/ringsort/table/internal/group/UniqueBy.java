package io.ringsort.table.internal.group;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.sort.RowEncoder;

/** {@code --unique-by} with {@code --by}: the key is the first columns, and the value a {@link Pick} of the row, ranked by the others. */
public final class UniqueBy implements RowEncoder {
    private final Cells cells;
    private final int keys;
    private final int columns;
    private final ByteSink rank = new ByteSink();
    private final ByteSink line = new ByteSink();
    private final Text view = new Text();
    private final ByteSource state = new ByteSource();

    public UniqueBy(Cells cells, int keys, int columns) {
        this.cells = cells;
        this.keys = keys;
        this.columns = columns;
    }

    public static Fold newFold() {
        return new StateFold(new Pick(0, Pick.Rule.MIN));
    }

    @Override
    public boolean writeKey(Row row, ByteSink out) {
        cells.read(row);
        cells.appendKeys(0, keys, out);
        return true;
    }

    @Override
    public void writeValue(Row row, ByteSink out) {
        rank.setLength(0);
        cells.appendKeys(keys, columns, rank);
        rank.writeLong(row.position());
        line.clear(Block.TARGET_BYTES);
        row.copyTo(line);
        int start = out.length();
        Pick.write(rank, view.wrap(line.array(), 0, line.length()), out);
        StateFold.pad(out, start);
    }

    @Override
    public void findRow(Text value) {
        int length = Pick.skipToValue(state.wrap(value.array(), value.offset(), value.length()));
        value.wrap(value.array(), state.position(), length);
    }
}
