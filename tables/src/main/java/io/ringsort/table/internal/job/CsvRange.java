package io.ringsort.table.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.Decompression;
import io.ringsort.table.internal.input.InputLines;
import io.ringsort.table.internal.input.OpenInput;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.rows.Quoting;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.RowCutter;
import io.ringsort.table.internal.rows.RowStarts;
import io.ringsort.table.internal.rows.TableFile;
import io.ringsort.table.internal.rows.TableReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows that start in one range of a file, by their offsets. A file that can be read only from its start may have been divided
 * all the same, and then its first range has every row.
 */
public final class CsvRange<T> implements RecordReader<Long, T> {
    private final FileStore store;
    private final String file;
    private final RowObjects<T> objects;
    private final List<InputStream> opened = new ArrayList<>();

    private @Nullable TableFile table;
    private @Nullable TableReader rows;

    /** The offset that {@link #rows} started at. */
    private long start;

    private long end = Long.MAX_VALUE;

    /** Whether the reader knows the number of its first line. */
    private boolean countsLines = true;

    private long offset;
    private @Nullable T current;

    private CsvRange(FileStore store, String file, RowObjects<T> objects) {
        this.store = store;
        this.file = file;
        this.objects = objects;
    }

    public static <T> CsvRange<T> open(Split.Range range, FileStore store, TableFormat given, RowObjects<T> objects)
            throws IOException {
        CsvRange<T> reader = new CsvRange<>(store, range.file(), objects);
        try {
            reader.seek(range, given.withKeys(objects.columns(!Boolean.FALSE.equals(given.hasHeader()))));
            return reader;
        } catch (RuntimeException | Error e) {
            try (reader) {
                throw e;
            }
        }
    }

    private void seek(Split.Range range, TableFormat format) {
        Decompression decompression = Decompression.on(store);
        TableFile head = format.readLayout(decompression.open(from(0)));
        boolean divisible = !decompression.wasUsed()
                && head.dialect().encoding().equals(UTF_8)
                && format.quoting() != Quoting.BACKSLASH
                && (format.footer() == null || format.footer() == 0);
        if (!head.hasHeader()
                && !head.ragged()
                && !head.isEmpty()
                && head.width() < head.columns().size()) {
            throw new TableException(file + " has fewer columns (" + head.width() + ") than the class has fields ("
                    + head.columns().size() + ") under the separator "
                    + head.dialect().shownSeparator());
        }
        table = head;
        start = head.preamble().bytes();
        end = divisible ? range.end() : Long.MAX_VALUE;
        offset = range.start();
        if (range.start() == 0) {
            rows = new TableReader(from(0), decompression, format::readLayout, bytes -> {});
        } else if (divisible && !head.isEmpty()) {
            start = new RowStarts(head.dialect(), start, at -> new OpenInput(from(at))).from(range.start());
            countsLines = false;
        }
    }

    private Input from(long position) {
        return Input.ofStream(file, null, () -> {
            InputStream stream = store.open(file, position);
            opened.add(stream);
            return Channels.newChannel(stream);
        });
    }

    private TableReader readFromStart(long line) {
        return new TableReader(
                from(start),
                Decompression.off((input, first) -> {}),
                input -> requireNonNull(table).from(line),
                bytes -> {});
    }

    @Override
    public boolean next() {
        try {
            if (rows == null && !countsLines && start < end) {
                rows = readFromStart(1);
            }
            return advance();
        } catch (TableException e) {
            if (!countsLines) {
                failWithLine();
            }
            throw e;
        }
    }

    private boolean advance() {
        if (rows == null || !rows.next() || start + rows.row().offset() >= end) {
            return false;
        }
        Row row = rows.row();
        offset = start + row.offset();
        if (row.length() > RowCutter.MAX_QUOTED_BYTES) { // which RowStarts relies on
            throw row.error("the row is longer than " + (RowCutter.MAX_QUOTED_BYTES >> 20)
                    + " MiB, which is the limit in a job");
        }
        current = objects.read(row);
        return true;
    }

    /** Counts the lines before the range, and meets the failure again. */
    private void failWithLine() {
        TableFile head = requireNonNull(table);
        long line = head.firstLine();
        long at = head.preamble().bytes();
        try (InputLines lines =
                new InputLines(new OpenInput(from(at)), head.dialect().lineEnd().terminator(), bytes -> {})) {
            for (; at < start && lines.next(); line++) {
                at += lines.end() - lines.start() + 1;
            }
        }
        rows = readFromStart(line);
        while (advance()) {
            // These rows were sound the first time.
        }
    }

    @Override
    public Long key() {
        return offset;
    }

    @Override
    public T value() {
        return requireNonNull(current);
    }

    @Override
    public long offset() {
        return offset;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(opened.toArray(InputStream[]::new));
    }
}
