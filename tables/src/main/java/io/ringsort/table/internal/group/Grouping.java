package io.ringsort.table.internal.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.input.Decompression;
import io.ringsort.table.internal.rows.Header;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.TableFile;
import io.ringsort.table.internal.sort.PrintedRecords;
import io.ringsort.table.internal.sort.Reading;
import io.ringsort.table.internal.sort.RowEncoder;
import io.ringsort.table.internal.sort.RowSource;
import io.ringsort.table.internal.sort.Stage;
import io.ringsort.table.internal.sort.TableSpec;
import io.ringsort.table.internal.sort.TableWriter;
import io.ringsort.table.internal.sort.WatchedRun;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * {@code group}. Each row becomes a group of its own, which the engine folds with others of its key. A record's value is the
 * states of an {@link Accumulator} for each column of the output: a key's is the first spelling of it. Plain text has only
 * one, which is read from the sort key instead. A count and a sum then mostly fit in a word, which the engine's table holds inline.
 */
public final class Grouping {
    private final TableSpec table;
    private final List<Measure> measures;
    private final int keys;

    /** All of the keys if they are read from the sort key, or else 0. */
    private final int textKeys;

    /** The keys, and then those of the measures that have one. */
    private final List<Column> columns;

    public Grouping(TableSpec table, List<Measure> measures) {
        this.table = table;
        this.measures = measures;
        columns = table.keys("--by", table.by());
        keys = columns.size();
        textKeys = !table.isJson() && columns.stream().allMatch(Column::keyHoldsText) ? keys : 0;
        for (Measure measure : measures) {
            Column column = measure.parse(table.style());
            if (column != null) {
                columns.add(column);
            }
        }
        if (keys + measures.size() == 0) {
            throw new TableException("a group needs a column or a figure, such as --by NAME or --count");
        }
    }

    /** Returns the number of groups. */
    public long writeTo(Destination destination) {
        Reading reading = new Reading(table.inputs(), Decompression.on());
        WatchedRun run = new WatchedRun("group", reading, table.resolvedSettings(), table.watcher());
        try (RowSource rows = new RowSource(table, columns, reading);
                SortBuffer buffer = run.engine(WordOrder.UNSIGNED, () -> new StateFold(newAccumulators()))
                        .openBuffer()) {
            MergedRuns groups = run.sort(buffer, () -> rows.collect(buffer, () -> new Encoder(rows.newCells())));
            return write(groups, rows.model(), run, destination);
        }
    }

    private long write(MergedRuns groups, @Nullable TableFile model, WatchedRun run, Destination destination) {
        List<Text> names = names(model);
        GroupLines lines = new GroupLines(names, table, model);
        AtomicLong count = new AtomicLong();
        AtomicLong bytes = new AtomicLong();
        run.showWriting(destination, () -> new Stage("write", bytes.get(), Stage.UNKNOWN));
        try (TableWriter out = new TableWriter(run.open(destination), model, true)) {
            if (model != null
                    ? model.hasHeader()
                    : !table.isJson() && !Boolean.FALSE.equals(table.format().hasHeader())) {
                lines.appendLine(names, out.line());
            }
            run.drain(groups, records -> new Printer(records, lines), destination, block -> {
                out.write(block);
                count.addAndGet(block.records());
                bytes.addAndGet(block.length());
            });
            if (keys == 0 && count.compareAndSet(0, 1)) { // as in SQL, a table without rows has totals too
                lines.appendLine(
                        measures.stream()
                                .map(measure -> Text.of(measure.kind() == Measure.Kind.COUNT ? "0" : ""))
                                .toList(),
                        out.line());
            }
            out.commit();
        }
        return count.get();
    }

    private List<Text> names(@Nullable TableFile model) {
        Set<String> taken = table.isJson() ? new HashSet<>() : Header.newNames();
        List<Text> names = new ArrayList<>();
        int column = 0;
        while (column < keys) {
            names.add(claim("", nameOf(column++, model), taken));
        }
        for (Measure measure : measures) {
            names.add(
                    measure.kind() == Measure.Kind.COUNT
                            ? claim(measure.name(), new Text(), taken)
                            : claim(measure.name() + "_", nameOf(column++, model), taken));
        }
        return names;
    }

    private Text nameOf(int column, @Nullable TableFile model) {
        return model != null && model.hasHeader()
                ? model.nameOf(model.columns().get(column))
                : Text.of(columns.get(column).name());
    }

    /** As {@link Header#claim}, for a name whose bytes need not be UTF-8. */
    private static Text claim(String prefix, Text name, Set<String> taken) {
        String wanted = prefix + name;
        ByteSink claimed = new ByteSink();
        claimed.write(prefix.getBytes(UTF_8));
        claimed.write(name.array(), name.offset(), name.length());
        claimed.write(Header.claim(wanted, taken).substring(wanted.length()).getBytes(UTF_8));
        return new Text().wrap(claimed.array(), 0, claimed.length());
    }

    private Accumulator[] newAccumulators() {
        char point = table.style().decimalComma() && !table.isJson() ? ',' : '.';
        List<Accumulator> accumulators = new ArrayList<>();
        int column = textKeys;
        while (column < keys) {
            accumulators.add(new Pick(column++, Pick.Rule.FIRST));
        }
        for (Measure measure : measures) {
            accumulators.add(measure.newAccumulator(column, point));
            column += measure.kind() == Measure.Kind.COUNT ? 0 : 1;
        }
        return accumulators.toArray(new Accumulator[0]);
    }

    private final class Encoder implements RowEncoder {
        private final Cells cells;
        private final Accumulator[] accumulators = newAccumulators();

        Encoder(Cells cells) {
            this.cells = cells;
        }

        @Override
        public boolean writeKey(Row row, ByteSink out) {
            cells.read(row);
            cells.appendKeys(0, keys, out);
            return true;
        }

        @Override
        public void writeValue(Row row, ByteSink out) {
            int start = out.length();
            for (Accumulator accumulator : accumulators) {
                accumulator.start(cells, row.position(), out);
            }
            StateFold.pad(out, start);
        }
    }

    /** Turns blocks of groups into blocks of their lines. */
    private final class Printer extends PrintedRecords {

        private final GroupLines lines;
        private final Accumulator[] accumulators = newAccumulators();

        private final ByteSource key = new ByteSource();
        private final ByteSource states = new ByteSource();
        private final ByteSink value = new ByteSink();
        private final Text view = new Text();

        Printer(BlockSource source, GroupLines lines) {
            super(source);
            this.lines = lines;
        }

        @Override
        protected void print(RecordView record, ByteSink out) {
            key.wrap(record.array(), record.keyOffset(), record.keyLength());
            states.wrap(record.array(), record.valueOffset(), record.valueLength());
            for (int column = 0; column < textKeys + accumulators.length; column++) {
                value.setLength(0);
                if (column < textKeys) {
                    Column.readText(key, value);
                } else {
                    accumulators[column - textKeys].print(states, value);
                }
                lines.append(column, view.wrap(value.array(), 0, value.length()), out);
            }
            lines.endLine(out);
        }
    }
}
