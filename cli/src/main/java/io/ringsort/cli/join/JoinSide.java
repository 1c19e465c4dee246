package io.ringsort.cli.join;

import io.ringsort.cli.files.FileNames;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.TaskContext;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.Decompression;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.rows.TableFile;
import io.ringsort.table.internal.rows.TableReader;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The files of one side of a join, as a job's input: each row under the key that it joins on. The first file that is not
 * empty is the model, whose columns are the side's. A file is one split, since a cell may span lines.
 */
public final class JoinSide implements InputFormat<Text, JoinRow>, AutoCloseable {
    private final TableFormat format;
    private final List<Column> keys;
    private final KeyEncodings encodings;
    private final boolean outer;
    private final @Nullable TableFile model;

    /** From the model on. */
    private final List<Input> inputs;

    /** The model stays open for its task, since it may be a pipe. */
    private final AtomicReference<@Nullable Reader> waiting = new AtomicReference<>();

    private final String separator;
    private boolean inOrder;

    /** @param left the other side, if this is the right one, whose separator its cells take */
    public JoinSide(List<Input> files, TableFormat format, List<Column> keys, @Nullable JoinSide left, boolean outer) {
        this.format = format;
        this.keys = keys;
        encodings = left == null ? new KeyEncodings() : left.encodings;
        this.outer = outer;
        TableFile found = null;
        int skipped = 0;
        while (found == null && skipped < files.size()) {
            Reader reader = new Reader(files.get(skipped));
            if (reader.table().isEmpty()) {
                reader.close();
                skipped++;
            } else {
                found = reader.table();
                waiting.set(reader);
            }
        }
        model = found;
        inputs = files.subList(skipped, files.size());
        TableFile written = left != null && left.model != null ? left.model : found;
        separator = written == null ? "" : written.dialect().separator();
    }

    /** Returns null if the side is empty. */
    @Nullable
    TableFile model() {
        return model;
    }

    /** Returns null if the side has no header. */
    @Nullable
    JoinColumns headerColumns() {
        return model == null || !model.hasHeader() ? null : columnsOf(model);
    }

    private JoinColumns columnsOf(TableFile file) {
        return new JoinColumns(Objects.requireNonNull(model), file, keys, encodings, separator, outer);
    }

    /** Returns the empty cells that stand for the other columns of a row which the side lacks. */
    Text blanks() {
        long others = model == null
                ? 0
                : model.width() - model.columns().stream().distinct().count();
        return Text.of(separator.repeat((int) Math.max(0, others)));
    }

    List<Input> inputs() {
        return inputs;
    }

    /** Has one task read all the files, one after another. */
    void readInOrder() {
        inOrder = true;
    }

    @Override
    public List<Split> splits(JobContext job) {
        List<Split.Range> files = inputs.stream()
                .map(input -> new Split.Range(input.name(), 0, input.size().orElse(0)))
                .toList();
        return inOrder && !files.isEmpty()
                ? List.of(new Split(files, List.of()))
                : files.stream()
                        .map(file -> new Split(List.of(file), List.of()))
                        .toList();
    }

    @Override
    public Reader open(Split.Range range, TaskContext task) {
        return read(range.file());
    }

    Reader read(String name) {
        Reader first = name.equals(inputs.get(0).name()) ? waiting.getAndSet(null) : null;
        return first != null ? first : new Reader(FileNames.input(name));
    }

    @Override
    public void close() {
        Reader unread = waiting.getAndSet(null);
        if (unread != null) {
            unread.close();
        }
    }

    public final class Reader implements RecordReader<Text, JoinRow> {
        private final TableReader rows;
        private @Nullable JoinColumns columns;
        private long bytesRead;

        private Reader(Input input) {
            rows = new TableReader(input, Decompression.on(), format::readLayout, count -> bytesRead += count);
        }

        private TableFile table() {
            return rows.row().table();
        }

        private JoinColumns columns() {
            if (columns == null) {
                columns = columnsOf(table());
            }
            return columns;
        }

        @Override
        public boolean next() {
            return rows.next();
        }

        @Override
        public Text key() {
            return columns().keyOf(rows.row());
        }

        @Override
        public JoinRow value() {
            return columns().partsOf(rows.row());
        }

        @Override
        public long offset() {
            return bytesRead;
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
