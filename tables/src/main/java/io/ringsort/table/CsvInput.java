package io.ringsort.table;

import static java.util.Objects.requireNonNull;

import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.TaskContext;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.table.internal.job.CsvRange;
import io.ringsort.table.internal.job.RowObjects;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.plan.TablePlan;
import io.ringsort.table.internal.sort.TableSpec;
import io.ringsort.table.internal.sort.Watcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a job the rows of CSV files as objects, keyed by the byte offset at which they start. It is immutable. Files are read as by
 * a {@link Table}, and may be divided anywhere: a line end in quotes stays in its cell.
 *
 * <p>Each field of the record or class takes the column of its name, so that {@code unitPrice} also takes {@code unit_price} or
 * {@code Unit Price}. Other columns are passed over. A field may be a string, a number, a boolean, a char, an enum, a
 * {@code LocalDate}, {@code LocalDateTime} or {@code Instant}, any class with a public static {@code parse}, {@code valueOf},
 * {@code fromString} or {@code of} for a string, or an {@code Optional} of one of those. A missing value is null, an empty
 * {@code Optional}, or for an empty cell of text {@code ""}. It fails the job for a primitive, as any cell does that is not of its type.
 *
 * <p>A number must fit a whole type exactly. A date is read in the forms of a {@code :date} column or in
 * {@link #datePattern}, and one with a zone is moved to UTC. A boolean is {@code true}, {@code t}, {@code yes},
 * {@code y} or {@code 1}, or their opposites, in any letter case. An enum's constant is matched as a column's name is.
 * With {@code header(false)}, the fields take the first columns in their order.
 *
 * <p>A row may have 16 MiB. One task reads a whole file that is compressed, is not in UTF-8, or has a footer or
 * backslash escapes.
 *
 * @param <T> the class of a row
 */
public final class CsvInput<T> implements InputFormat<Long, T> {
    private final InputFiles files;
    private final Class<T> type;
    private final TablePlan table;
    private final @Nullable String datePattern;

    private CsvInput(InputFiles files, Class<T> type, TablePlan table, @Nullable String datePattern) {
        this.files = requireNonNull(files, "files");
        this.type = type;
        this.table = table;
        this.datePattern = datePattern;
        new RowObjects<>(
                type, table.spec().style(), datePattern); // refuses what no row can stand for, before there is a job
    }

    /**
     * Reads a file, a directory or a glob, as {@link InputFiles} describes them.
     *
     * @throws IllegalArgumentException if {@code type} has a field that no cell can stand for
     */
    public static <T> CsvInput<T> of(String path, Class<T> type) {
        return of(InputFiles.of(path), type);
    }

    /** As {@link #of(String, Class)}. */
    public static <T> CsvInput<T> of(Path path, Class<T> type) {
        return of(path.toString(), type);
    }

    /** As {@link #of(String, Class)}, for {@code files}. */
    public static <T> CsvInput<T> of(InputFiles files, Class<T> type) {
        return new CsvInput<>(files, type, new TablePlan(List::of, Syntax.CSV, "", Watcher.NONE), null);
    }

    /**
     * Says how the files are written, with the methods of a table: {@code format(csv -> csv.separator(";").decimalComma())}. With
     * {@code header(false)}, the fields take the first columns in their order.
     */
    public CsvInput<T> format(UnaryOperator<Table> description) {
        return new CsvInput<>(files, type, (TablePlan) description.apply(table), datePattern);
    }

    /** Reads dates and times in a {@code DateTimeFormatter}'s pattern, such as {@code d.M.yyyy[ H:mm]}, and not in the usual forms. */
    public CsvInput<T> datePattern(String pattern) {
        return new CsvInput<>(files, type, table, requireNonNull(pattern, "pattern"));
    }

    @Override
    public List<Split> splits(JobContext job) throws IOException {
        return Compressions.checkReadable(job.files(), files.splits(job));
    }

    @Override
    public RecordReader<Long, T> open(Split.Range range, TaskContext task) throws IOException {
        TableSpec spec = table.spec();
        return CsvRange.open(range, task.files(), spec.format(), new RowObjects<>(type, spec.style(), datePattern));
    }
}
