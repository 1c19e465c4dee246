package io.ringsort.cli.sort;

import io.ringsort.cli.columns.Column;
import io.ringsort.cli.columns.CsvKeys;
import io.ringsort.cli.columns.JsonKeys;
import io.ringsort.cli.columns.Sightings;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.cli.table.TableFormat;
import java.util.List;

/** The flags that say how a table is written and how its rows compare. */
final class TableOptions {
    private TableOptions() {}

    static Content content(Flags flags, Reading reading) {
        List<Column> columns = columns(flags);
        Sightings sightings = new Sightings(columns);
        return flags.has(Flag.CSV)
                ? new Rows(csv(flags, columns), () -> new CsvKeys(columns, sightings), sightings, reading)
                : new Rows(TableFormat.LINES, () -> new JsonKeys(columns, sightings), sightings, reading);
    }

    private static List<Column> columns(Flags flags) {
        Flag kind = flags.has(Flag.CSV) ? Flag.CSV : Flag.JSON_LINES;
        flags.refuseTogether(kind, Flag.KEY, Flag.ZERO_TERMINATED, Flag.COUNT);
        flags.refuseTogether(
                Flag.JSON_LINES,
                Flag.CSV,
                Flag.SEPARATOR,
                Flag.HEADER,
                Flag.NO_HEADER,
                Flag.NO_QUOTES,
                Flag.DECIMAL_COMMA);
        flags.refuseTogether(Flag.HEADER, Flag.NO_HEADER);
        if (!flags.has(Flag.BY)) {
            throw new CommandException(kind + " needs a column to sort by: --by NAME");
        }
        String letters = new OrderOptions(flags).letters().replace("b", ""); // a cell's blanks never count
        String others = letters.replaceAll("[nfhVr]", "");
        if (!others.isEmpty()) {
            throw new CommandException(kind + " and -" + others + " cannot be combined");
        }
        return flags.all(Flag.BY).stream()
                .map(text -> Column.parse(text, letters, flags.has(Flag.DECIMAL_COMMA)))
                .toList();
    }

    private static TableFormat csv(Flags flags, List<Column> columns) {
        String separator = flags.only(Flag.SEPARATOR);
        boolean quotes = !flags.has(Flag.NO_QUOTES);
        List<String> names = columns.stream().map(Column::name).toList();
        return flags.has(Flag.NO_HEADER)
                ? TableFormat.numbered(
                        names.stream().map(TableOptions::columnNumbered).toList(),
                        false,
                        separator == null ? "," : separator,
                        quotes)
                : TableFormat.named(names, separator, quotes);
    }

    private static int columnNumbered(String name) {
        if (!name.matches("[1-9]\\d{0,8}")) {
            throw new CommandException("with --no-header, --by takes a column's number from 1, not '" + name + "'");
        }
        return Integer.parseInt(name) - 1;
    }
}
