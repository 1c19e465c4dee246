package io.ringsort.cli.sort;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.CsvKeys;
import io.ringsort.table.internal.columns.JsonKeys;
import io.ringsort.table.internal.columns.SeenColumns;
import io.ringsort.table.internal.columns.ValueStyle;
import io.ringsort.table.internal.input.Encodings;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.rows.Quoting;
import io.ringsort.table.internal.sort.Content;
import io.ringsort.table.internal.sort.Reading;
import io.ringsort.table.internal.sort.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags that say how a table is written and how its rows compare. */
final class TableOptions {
    /** Those that mean nothing to plain lines. */
    static final List<Flag> FLAGS = List.of(
            Flag.BY,
            Flag.NO_HEADER,
            Flag.RAGGED,
            Flag.SKIP,
            Flag.SUBHEADER,
            Flag.FOOTER,
            Flag.QUOTES,
            Flag.NO_QUOTES,
            Flag.BACKSLASH_ESCAPES,
            Flag.ENCODING,
            Flag.DECIMAL_COMMA,
            Flag.THOUSANDS,
            Flag.NULL);

    private TableOptions() {}

    static Content content(Flags flags, Reading reading) {
        refuseContradictions(flags);
        List<Column> columns = columns(flags);
        SeenColumns seen = new SeenColumns(columns);
        TableFormat format = format(flags, columns);
        return flags.has(Flag.CSV)
                ? new Rows(format, () -> new CsvKeys(columns, seen), seen, reading)
                : new Rows(format, () -> new JsonKeys(columns, seen), seen, reading);
    }

    private static Flag kind(Flags flags) {
        return flags.has(Flag.CSV) ? Flag.CSV : Flag.JSON_LINES;
    }

    private static void refuseContradictions(Flags flags) {
        flags.refuseTogether(kind(flags), Flag.KEY, Flag.ZERO_TERMINATED, Flag.COUNT);
        flags.refuseTogether(
                Flag.JSON_LINES,
                Flag.CSV,
                Flag.SEPARATOR,
                Flag.HEADER,
                Flag.NO_HEADER,
                Flag.RAGGED,
                Flag.SUBHEADER,
                Flag.QUOTES,
                Flag.NO_QUOTES,
                Flag.BACKSLASH_ESCAPES);
        flags.refuseTogether(Flag.NO_HEADER, Flag.HEADER, Flag.SUBHEADER);
        flags.refuseTogether(Flag.NO_QUOTES, Flag.QUOTES, Flag.BACKSLASH_ESCAPES);
        if (!flags.has(Flag.BY)) {
            throw new CommandException(kind(flags) + " needs a column to sort by: --by NAME");
        }
    }

    private static List<Column> columns(Flags flags) {
        OrderOptions order = new OrderOptions(flags);
        String letters = order.letters().replace("b", ""); // a cell's blanks never count
        String others = letters.replaceAll("[nfhVr]", "");
        if (!others.isEmpty()) {
            throw new CommandException(kind(flags) + " and -" + others + " cannot be combined");
        }
        ValueStyle style = new ValueStyle(
                flags.has(Flag.DECIMAL_COMMA), flags.has(Flag.THOUSANDS), flags.all(Flag.NULL), order.language());
        return flags.all(Flag.BY).stream()
                .map(text -> Column.parse(text, letters, style))
                .toList();
    }

    private static TableFormat format(Flags flags, List<Column> columns) {
        boolean csv = flags.has(Flag.CSV);
        String encoding = flags.only(Flag.ENCODING);
        return new TableFormat(
                csv ? Syntax.CSV : Syntax.LINES,
                csv ? columns : List.of(),
                TableFormat.headerOf(flags.has(Flag.HEADER), flags.has(Flag.NO_HEADER)),
                flags.has(Flag.RAGGED),
                flags.only(Flag.SEPARATOR),
                Quoting.of(
                        flags.has(Flag.QUOTES), !csv || flags.has(Flag.NO_QUOTES), flags.has(Flag.BACKSLASH_ESCAPES)),
                flags.has(Flag.DECIMAL_COMMA),
                encoding == null ? null : Encodings.named(encoding),
                lines(flags, Flag.SKIP),
                lines(flags, Flag.SUBHEADER),
                lines(flags, Flag.FOOTER));
    }

    private static @Nullable Integer lines(Flags flags, Flag flag) {
        return TableFormat.linesOf(flag.toString(), flags.only(flag));
    }
}
