package io.ringsort.table;

import io.ringsort.buffer.SortSettings;
import io.ringsort.mapreduce.Compression;
import io.ringsort.table.internal.plan.TablePlan;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A table in CSV or JSON lines, of any size, to sort, group, join or compare as the {@code ringsort} command does.
 *
 * <pre>{@code
 * Table.csv(orders).by("day:date").by("amount:nr").sortTo(sorted);
 * Table.csv(orders).by("customer").group(count(), sum("amount")).writeTo(totals);
 * }</pre>
 *
 * <p>A table is immutable, and nothing is read until a result is written. The separator, the header and the line ends are found
 * from the input. Where that can be read in two ways, a {@link TableException} names the command's flag that decides, and the
 * method for it says so here. Ringsort implements this interface; later releases may add methods.
 */
public interface Table {
    /** Returns the rows of one or more CSV files, which may be compressed with gzip or any {@link Compression} plug-in. */
    static Table csv(Path... files) {
        return TablePlan.ofFiles(false, files);
    }

    /** Returns the rows of a stream of CSV, which can be read once, and is left open. */
    static Table csv(InputStream stream) {
        return TablePlan.ofStream(false, stream);
    }

    /** As {@link #csv(Path...)}, for files with a JSON value on each line. */
    static Table jsonLines(Path... files) {
        return TablePlan.ofFiles(true, files);
    }

    /** As {@link #csv(InputStream)}, for a JSON value on each line. */
    static Table jsonLines(InputStream stream) {
        return TablePlan.ofStream(true, stream);
    }

    /** Names the separator of CSV, as {@code -t} does. */
    Table separator(String separator);

    /** Says whether CSV has a header, as {@code --header} and {@code --no-header} do. */
    Table header(boolean present);

    /** Lets the rows of CSV without a header have any number of cells. */
    Table ragged();

    /** Says whether quotes in CSV are those of RFC 4180 or mean nothing, as {@code --quotes} and {@code --no-quotes} do. */
    Table quotes(boolean special);

    /** Has a backslash in CSV escape a quote, a separator or itself. */
    Table backslashEscapes();

    /** Starts the table after so many lines. */
    Table skip(int lines);

    /** Says that so many lines below the header of CSV are no rows. */
    Table subheader(int lines);

    /** Says that so many lines at the end are no rows. */
    Table footer(int lines);

    /** Names the encoding of input that has no byte order mark. By default it is UTF-8. */
    Table encoding(Charset encoding);

    /** Says that numbers are written as {@code 1,5}. */
    Table decimalComma();

    /** Says that {@code 1,250} is 1250, and so is {@code 1.250} with {@link #decimalComma}. */
    Table thousands();

    /** Adds words that stand for an empty cell, as {@code --null} does. */
    Table nulls(String... words);

    /** Orders text as the language with this tag does, such as {@code sv} or {@code de-AT}. */
    Table locale(String tag);

    /** Sets the memory, the threads and the temporary directories. A join or a diff has those of the table that it is called on. */
    Table settings(SortSettings settings);

    /**
     * Adds a column to the key, by which rows are sorted, grouped, joined or compared.
     *
     * @param column a name or a position, and then any type, as for {@code --by}: {@code city}, {@code amount:nr}, {@code day:date}
     */
    Table by(String column);

    /** Has a sort keep the first of the rows with equal keys, as {@code -u} does. With no key, it drops whole rows that repeat. */
    Table unique();

    /** Has a sort keep the first row, by the key, of each value of this column, and write them in its order. It may be repeated. */
    Table uniqueBy(String column);

    /** Has a sort write only its first rows, without sorting the rest. */
    Table limit(long rows);

    /** Sets what a join adds to a name of this, its right table, that the left one has too. By default it is {@code _right}. */
    Table suffix(String suffix);

    /** Has a join of CSV hold this, its right table, on the heap, and keep the left one's order, as {@code --map-side} does. */
    Table inMemory();

    /** Returns the rows in the order of the key. Those with equal keys keep their order. */
    TableResult sorted();

    /** Writes {@link #sorted} to a file, and returns the number of rows. */
    default long sortTo(Path file) {
        return sorted().writeTo(file);
    }

    /** Writes {@link #sorted} to a stream, and returns the number of rows. */
    default long sortTo(OutputStream stream) {
        return sorted().writeTo(stream);
    }

    /** As {@link #sorted}, for files that are each in order already. It needs no buffer. */
    TableResult merged();

    /** Reads one file, and returns the place and the text of its first row that is out of order, or under {@link #unique} repeats. */
    Optional<String> firstDisorder();

    /** Returns a row for each key, in their order, with the key and then these figures. With no key, all rows are one group. */
    TableResult group(Aggregate... figures);

    /**
     * Returns the rows of this table joined with those of {@code right} that have the same key, in the order of the keys. An empty
     * key matches nothing.
     *
     * @param right has this table's key columns, unless it names its own
     */
    TableResult join(Table right, JoinKind kind);

    /**
     * Returns the rows that were added, removed or changed between this table and {@code newer}, each after its {@code change} and
     * its {@code changed_columns}. There are none if the tables are the same. A key that repeats is a {@link TableException}.
     *
     * @param newer has this table's key columns, unless it names its own
     */
    TableResult diff(Table newer);
}
