package io.ringsort.table.internal.join;

import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.ValueStyle;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.Decompression;
import io.ringsort.table.internal.keys.UnicodeComparison;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.TableFile;
import io.ringsort.table.internal.sort.Reading;
import io.ringsort.table.internal.sort.RowEncoder;
import io.ringsort.table.internal.sort.RowSource;
import io.ringsort.table.internal.sort.Stage;
import io.ringsort.table.internal.sort.TableSpec;
import io.ringsort.table.internal.sort.WatchedRun;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Two tables that are matched by a key. Their rows go through one sort, the right side's first, and since that is stable each
 * key's right rows come out before its left ones. A record's value starts with a byte for its side.
 */
final class Sides implements AutoCloseable {
    /** Is given the sorted rows, a key at a time. What it is shown lasts only for the call. */
    interface KeyVisitor {
        void startKey(Text key);

        void accept(RecordView record);

        void endKey();
    }

    final RowSource left;
    final RowSource right;
    final WatchedRun run;
    private final Reading reading;
    private final KeyEncodings encodings = new KeyEncodings();

    /** The right table takes the left one's keys if it has none, and always its language and settings. */
    Sides(String name, TableSpec leftTable, TableSpec rightTable) {
        List<String> rightBy = rightTable.by().isEmpty() ? leftTable.by() : rightTable.by();
        if (leftTable.isJson() != rightTable.isJson()) {
            throw new TableException("a " + name + " cannot mix CSV and JSON lines");
        }
        if (rightBy.isEmpty() || rightBy.size() != leftTable.by().size()) {
            throw new TableException("a " + name + " needs a key, of as many columns on either side: --on NAME");
        }
        ValueStyle own = rightTable.style();
        ValueStyle rightStyle = new ValueStyle(
                own.decimalComma(),
                own.thousands(),
                own.nulls(),
                leftTable.style().language());
        List<Column> leftKeys = new ArrayList<>();
        List<Column> rightKeys = new ArrayList<>();
        for (int i = 0; i < rightBy.size(); i++) {
            List<Column> pair = Column.matched(
                    leftTable.by().get(i), leftTable.style(), rightBy.get(i), rightStyle, leftTable.letters());
            leftKeys.add(pair.get(0));
            rightKeys.add(pair.get(1));
        }
        List<Input> inputs = new ArrayList<>(leftTable.inputs());
        inputs.addAll(rightTable.inputs());
        reading = new Reading(inputs, Decompression.on());
        run = new WatchedRun(name, reading, leftTable.resolvedSettings(), leftTable.watcher());
        left = new RowSource(leftTable, leftKeys, reading);
        try {
            right = new RowSource(rightTable, rightKeys, reading);
        } catch (RuntimeException | Error e) {
            try (left) {
                throw e;
            }
        }
    }

    static boolean isLeft(RecordView record) {
        return record.array()[record.valueOffset()] != 0;
    }

    /** Points {@code view} at what follows the side in a record's value. */
    static Text valueOf(RecordView record, Text view) {
        return view.wrap(record.array(), record.valueOffset() + 1, record.valueLength() - 1);
    }

    RowSource side(boolean isLeft) {
        return isLeft ? left : right;
    }

    /** Returns the model of the side that is asked for, or if that is empty the other's. */
    @Nullable
    TableFile model(boolean isLeft) {
        TableFile model = side(isLeft).model();
        return model != null ? model : side(!isLeft).model();
    }

    /** Returns whether the tables have headers, and refuses them if only one has. */
    boolean haveHeaders() {
        TableFile one = model(true);
        TableFile other = model(false);
        if (one != null && other != null && one.hasHeader() != other.hasHeader()) {
            throw new TableException("only one side has been found to have a header: give --header or --no-header");
        }
        return one != null && one.hasHeader();
    }

    Stage progress() {
        return reading.stage("read");
    }

    /** One thread's reader of the keys of one side. */
    final class Keys {
        private final Cells cells;
        private final int count;
        private final boolean isJson;

        /** The cursor of the last file whose encoding has been judged. */
        private @Nullable Row judged;

        Keys(boolean isLeft) {
            cells = side(isLeft).newCells();
            count = side(isLeft).columns().size();
            isJson = side(isLeft).table().isJson();
        }

        /** Appends the key of {@code row}, and returns false if any of its cells is empty. */
        @SuppressWarnings("ReferenceEquality") // each file has one cursor on each thread
        boolean append(Row row, ByteSink out) {
            cells.read(row);
            for (int i = 0; i < count && row != judged && !isJson; i++) {
                Text value = cells.value(i);
                if (!UnicodeComparison.isAscii(value.array(), value.offset(), value.offset() + value.length())) {
                    encodings.add(value, row);
                    judged = row;
                }
            }
            return cells.appendKeys(0, count, out);
        }

        Cells cells() {
            return cells;
        }
    }

    /** Sorts both sides, and then gives their rows to {@code visitor} on this thread, while others merge ahead. */
    void match(Function<Boolean, RowEncoder> encoders, Destination destination, KeyVisitor visitor) {
        try (SortBuffer buffer = run.engine(WordOrder.UNSIGNED, null).openBuffer()) {
            MergedRuns sorted = run.sort(buffer, () -> {
                right.collect(buffer, () -> encoders.apply(false));
                left.collect(buffer, () -> encoders.apply(true));
            });
            Scan scan = new Scan(visitor);
            long total = buffer.records();
            long bytes = reading.bytes();
            run.showWriting(
                    destination,
                    () -> new Stage(
                            "write",
                            (long) ((double) bytes * (double) scan.records.get() / (double) Math.max(1, total)),
                            bytes));
            run.open(sorted, UnaryOperator.identity()).drainTo(scan);
            if (scan.started) {
                visitor.endKey();
            }
        }
    }

    /** Finds where the key changes. */
    private static final class Scan implements BlockSink {
        final AtomicLong records = new AtomicLong();
        boolean started;
        private final KeyVisitor visitor;
        private final RecordView record = new RecordView();
        private final ByteSink key = new ByteSink();
        private final Text view = new Text();

        Scan(KeyVisitor visitor) {
            this.visitor = visitor;
        }

        @Override
        public void accept(Block block) {
            for (int at = 0; at < block.length(); at = record.end()) {
                record.wrap(block.array(), at);
                pass(block.array());
            }
            records.addAndGet(block.records());
        }

        private void pass(byte[] bytes) {
            if (!started
                    || record.keyLength() != key.length()
                    || !Bytes.equalWithSlack(bytes, record.keyOffset(), key.array(), 0, key.length())) {
                if (started) {
                    visitor.endKey();
                }
                started = true;
                key.setLength(0);
                key.write(bytes, record.keyOffset(), record.keyLength());
                visitor.startKey(view.wrap(key.array(), 0, key.length()));
            }
            visitor.accept(record);
        }
    }

    @Override
    public void close() {
        try (left) {
            right.close();
        }
    }
}
