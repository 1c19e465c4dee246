package io.ringsort.table.internal.plan;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.spi.FirstValueFold;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.table.Aggregate;
import io.ringsort.table.JoinKind;
import io.ringsort.table.Table;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.SeenColumns;
import io.ringsort.table.internal.columns.ValueStyle;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.group.Grouping;
import io.ringsort.table.internal.group.Measure;
import io.ringsort.table.internal.group.UniqueBy;
import io.ringsort.table.internal.input.Decompression;
import io.ringsort.table.internal.input.Encodings;
import io.ringsort.table.internal.join.Diffing;
import io.ringsort.table.internal.join.Joining;
import io.ringsort.table.internal.keys.Language;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.rows.Quoting;
import io.ringsort.table.internal.sort.LineSort;
import io.ringsort.table.internal.sort.Reading;
import io.ringsort.table.internal.sort.RowEncoder;
import io.ringsort.table.internal.sort.Rows;
import io.ringsort.table.internal.sort.Selection;
import io.ringsort.table.internal.sort.TableSpec;
import io.ringsort.table.internal.sort.Watcher;
import io.ringsort.table.internal.sort.WholeRows;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Table}. A field is set only in a new copy, before that is returned. */
public final class TablePlan implements Table, Cloneable {
    /** Asked for each result, since a file may come into being, or change, after its table has been described. */
    private final Supplier<List<Input>> inputs;

    private final Syntax syntax;
    private final String letters;
    private final Watcher watcher;

    private @Nullable String separator;
    private @Nullable Boolean hasHeader;
    private boolean ragged;
    private Quoting quoting;
    private @Nullable Integer skip;
    private @Nullable Integer subheader;
    private @Nullable Integer footer;
    private @Nullable Charset encoding;
    private boolean decimalComma;
    private boolean thousands;
    private List<String> nulls = List.of();
    private @Nullable Language language;
    private SortSettings settings = SortSettings.defaults();
    private List<String> by = List.of();
    private boolean unique;
    private List<String> uniqueBy = List.of();
    private long limit = Engine.NO_LIMIT;
    private String suffix = "_right";
    private boolean inMemory;

    /** The command gives its own inputs, the {@linkplain TableSpec letters} of its flags and its progress bar. */
    public TablePlan(Supplier<List<Input>> inputs, Syntax syntax, String letters, Watcher watcher) {
        this.inputs = inputs;
        this.syntax = syntax;
        this.letters = letters;
        this.watcher = watcher;
        quoting = syntax == Syntax.LINES ? Quoting.NONE : Quoting.ASSUMED;
    }

    public static TablePlan ofFiles(boolean json, Path... files) {
        List<Path> paths = List.of(files);
        if (paths.isEmpty()) {
            throw new IllegalArgumentException("a table needs at least one file");
        }
        return of(
                json,
                () -> paths.stream()
                        .map(file -> Input.ofFile(file.toString(), file))
                        .toList());
    }

    public static TablePlan ofStream(boolean json, InputStream stream) {
        requireNonNull(stream, "stream");
        AtomicBoolean taken = new AtomicBoolean();
        return of(json, () -> {
            if (taken.getAndSet(true)) { // or it would pass for an empty table
                throw new IllegalStateException("a table from a stream can be read only once");
            }
            return List.of(Input.ofStream("the input stream", null, () -> Channels.newChannel(stream)));
        });
    }

    private static TablePlan of(boolean json, Supplier<List<Input>> inputs) {
        return new TablePlan(inputs, json ? Syntax.LINES : Syntax.CSV, "", Watcher.NONE);
    }

    private TablePlan copy() {
        try {
            return (TablePlan) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    private TablePlan copyOfCsv(String method) {
        if (syntax == Syntax.LINES) {
            throw new IllegalStateException(method + " is for CSV, and this table is in JSON lines");
        }
        return copy();
    }

    private static List<String> plus(List<String> list, String... more) {
        List<String> all = new ArrayList<>(list);
        all.addAll(List.of(more));
        return all;
    }

    private static long notNegative(String method, long count) {
        if (count < 0) {
            throw new IllegalArgumentException(method + " takes a number from 0, not " + count);
        }
        return count;
    }

    @Override
    public TablePlan separator(String text) {
        TablePlan next = copyOfCsv("separator");
        next.separator = requireNonNull(text, "separator");
        return next;
    }

    @Override
    public TablePlan header(boolean present) {
        TablePlan next = copyOfCsv("header");
        next.hasHeader = present;
        return next;
    }

    @Override
    public TablePlan ragged() {
        TablePlan next = copyOfCsv("ragged");
        next.ragged = true;
        return next;
    }

    @Override
    public TablePlan quotes(boolean special) {
        TablePlan next = copyOfCsv("quotes");
        next.quoting = !special ? Quoting.NONE : quoting == Quoting.BACKSLASH ? quoting : Quoting.DOUBLED;
        return next;
    }

    @Override
    public TablePlan backslashEscapes() {
        TablePlan next = copyOfCsv("backslashEscapes");
        next.quoting = Quoting.BACKSLASH;
        return next;
    }

    @Override
    public TablePlan skip(int lines) {
        TablePlan next = copy();
        next.skip = (int) notNegative("skip", lines);
        return next;
    }

    @Override
    public TablePlan subheader(int lines) {
        TablePlan next = copyOfCsv("subheader");
        next.subheader = (int) notNegative("subheader", lines);
        return next;
    }

    @Override
    public TablePlan footer(int lines) {
        TablePlan next = copy();
        next.footer = (int) notNegative("footer", lines);
        return next;
    }

    @Override
    public TablePlan encoding(Charset charset) {
        TablePlan next = copy();
        next.encoding = Encodings.named(charset.name());
        return next;
    }

    @Override
    public TablePlan decimalComma() {
        TablePlan next = copy();
        next.decimalComma = true;
        return next;
    }

    @Override
    public TablePlan thousands() {
        TablePlan next = copy();
        next.thousands = true;
        return next;
    }

    @Override
    public TablePlan nulls(String... words) {
        TablePlan next = copy();
        next.nulls = plus(nulls, words);
        return next;
    }

    @Override
    public TablePlan locale(String tag) {
        TablePlan next = copy();
        next.language = Language.of(tag);
        return next;
    }

    @Override
    public TablePlan settings(SortSettings given) {
        TablePlan next = copy();
        next.settings = requireNonNull(given, "settings");
        return next;
    }

    @Override
    public TablePlan by(String column) {
        TablePlan next = copy();
        next.by = plus(by, column);
        return next;
    }

    @Override
    public TablePlan unique() {
        TablePlan next = copy();
        next.unique = true;
        return next;
    }

    @Override
    public TablePlan uniqueBy(String column) {
        TablePlan next = copy();
        next.uniqueBy = plus(uniqueBy, column);
        return next;
    }

    @Override
    public TablePlan limit(long rows) {
        TablePlan next = copy();
        next.limit = notNegative("limit", rows);
        return next;
    }

    @Override
    public TablePlan suffix(String text) {
        TablePlan next = copy();
        if (text.isBlank()) {
            throw new IllegalArgumentException("a suffix cannot be blank");
        }
        next.suffix = text;
        return next;
    }

    @Override
    public TablePlan inMemory() {
        TablePlan next = copy();
        next.inMemory = true;
        return next;
    }

    public TableSpec spec() {
        TableFormat format = new TableFormat(
                syntax,
                List.of(),
                hasHeader,
                ragged,
                separator,
                quoting,
                decimalComma,
                encoding,
                skip,
                subheader,
                footer);
        return new TableSpec(
                inputs.get(),
                format,
                new ValueStyle(decimalComma, thousands, nulls, language),
                by,
                letters,
                settings,
                watcher);
    }

    @Override
    public Operation sorted() {
        return parts -> newSort(spec()).sort(parts.get(0));
    }

    @Override
    public Operation merged() {
        refuseUniqueBy("-m");
        return parts -> newSort(spec()).merge(parts.get(0));
    }

    @Override
    public Optional<String> firstDisorder() {
        refuseUniqueBy("-c");
        TableSpec table = spec();
        if (table.inputs().size() > 1) {
            throw new TableException("the order of only one file at a time can be checked");
        }
        return newSort(table).check(unique);
    }

    private void refuseUniqueBy(String flag) {
        if (!uniqueBy.isEmpty()) {
            throw new TableException("--unique-by and " + flag + " cannot be combined");
        }
    }

    private LineSort newSort(TableSpec table) {
        if (unique) {
            refuseUniqueBy("-u");
        } else if (by.isEmpty() && uniqueBy.isEmpty()) {
            throw new TableException((table.isJson() ? "--jsonl" : "--csv") + " needs a column to sort by: --by NAME");
        }
        List<Column> columns = table.keys("--unique-by", uniqueBy);
        columns.addAll(table.keys("--by", by));
        SeenColumns seen = new SeenColumns(columns);
        Supplier<RowEncoder> encoders;
        Supplier<Fold> folds = unique || !uniqueBy.isEmpty() ? FirstValueFold::new : null;
        if (columns.isEmpty()) {
            encoders = () -> new WholeRows(table);
        } else if (by.isEmpty() || uniqueBy.isEmpty()) {
            encoders = () -> RowEncoder.byAll(table.newCells(columns, seen, null), columns.size());
        } else {
            encoders = () -> new UniqueBy(table.newCells(columns, seen, null), uniqueBy.size(), columns.size());
            folds = UniqueBy::newFold;
        }
        Reading reading = new Reading(table.inputs(), Decompression.on());
        Rows rows = new Rows(table.format().withKeys(columns), encoders, seen, reading);
        return new LineSort(rows, new Selection(folds, limit), reading, table.resolvedSettings(), watcher);
    }

    @Override
    public Operation group(Aggregate... figures) {
        List<Measure> measures = Arrays.stream(figures)
                .map(figure -> (Measure) requireNonNull(figure, "figure"))
                .toList();
        refuseSelection("group");
        return parts -> new Grouping(spec(), measures).writeTo(parts.get(0));
    }

    @Override
    public Operation join(Table right, JoinKind kind) {
        TablePlan other = partner(right, "join");
        requireNonNull(kind, "kind");
        if (inMemory) {
            throw new IllegalStateException("only the right table of a join can be held in memory");
        }
        return parts -> Joining.join(spec(), other.spec(), kind, other.suffix, other.inMemory, parts);
    }

    @Override
    public Operation diff(Table newer) {
        TablePlan other = partner(newer, "diff");
        return parts -> Diffing.diff(spec(), other.spec(), parts.get(0));
    }

    private TablePlan partner(Table table, String operation) {
        TablePlan other = (TablePlan) requireNonNull(table, "table");
        refuseSelection(operation);
        other.refuseSelection(operation);
        return other;
    }

    /** They would be passed over in silence. */
    private void refuseSelection(String operation) {
        if (unique || !uniqueBy.isEmpty() || limit != Engine.NO_LIMIT) {
            throw new IllegalStateException("unique, uniqueBy and limit are for a sort, and not for a " + operation);
        }
    }
}
