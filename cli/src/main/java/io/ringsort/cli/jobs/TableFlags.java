package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.ValueStyle;
import io.ringsort.table.internal.input.Encodings;
import io.ringsort.table.internal.layout.TableFormat;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.rows.Quoting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how the two tables of a join are written. A value {@code A=B} is A for the left one and B for the right. */
final class TableFlags {
    @Option(
            names = {"-t", "--separator"},
            paramLabel = "SEP",
            description = "What is between columns; by default a tab, unless --on finds another.")
    private @Nullable String separator;

    @Option(names = "--header", description = "Each file has a header, and so has the output.")
    private boolean header;

    @Option(names = "--no-header", description = "No file has a header.")
    private boolean noHeader;

    @Option(names = "--ragged", description = "With --no-header: rows may have any number of cells.")
    private boolean ragged;

    @Option(names = "--skip", paramLabel = "N[=N]", description = "Each table starts after N lines.")
    private @Nullable String skip;

    @Option(names = "--subheader", paramLabel = "N[=N]", description = "The N lines below each header are no rows.")
    private @Nullable String subheader;

    @Option(names = "--footer", paramLabel = "N[=N]", description = "The last N lines of each file are no rows.")
    private @Nullable String footer;

    @Option(
            names = "--quotes",
            description = "Quotes are those of RFC 4180, even where a row could be read without them.")
    private boolean quotes;

    @Option(names = "--no-quotes", description = "Quotes are characters like any other.")
    private boolean noQuotes;

    @Option(names = "--backslash-escapes", description = "A backslash escapes a quote, a separator or itself.")
    private boolean backslashEscapes;

    @Option(
            names = "--encoding",
            paramLabel = "NAME[=NAME]",
            description = "The encoding of files with no byte order mark. The output has LEFT's.")
    private @Nullable String encoding;

    @Option(names = "--null", paramLabel = "WORD", description = "A key with this text is empty. It may be repeated.")
    private List<String> nulls = new ArrayList<>();

    static String forSide(String value, boolean left) {
        return value.replaceFirst(left ? "=.*" : "^[^=]*=", "");
    }

    ValueStyle style() {
        return new ValueStyle(false, false, nulls, null);
    }

    TableFormat format(Syntax syntax, List<Column> keys, boolean left) {
        if (noHeader && (header || subheader != null)) {
            throw new CommandException(
                    "--no-header and " + (header ? "--header" : "--subheader") + " cannot be combined");
        }
        if (noQuotes && (quotes || backslashEscapes)) {
            throw new CommandException(
                    "--no-quotes and " + (quotes ? "--quotes" : "--backslash-escapes") + " cannot be combined");
        }
        return new TableFormat(
                syntax,
                keys,
                TableFormat.headerOf(header, noHeader),
                ragged,
                separator,
                Quoting.of(quotes, noQuotes, backslashEscapes),
                false,
                encoding == null ? null : Encodings.named(forSide(encoding, left)),
                lines("--skip", skip, left),
                lines("--subheader", subheader, left),
                lines("--footer", footer, left));
    }

    /** A side that is given nothing, as in {@code --skip 2=}, is left to its file. */
    private static @Nullable Integer lines(String flag, @Nullable String value, boolean left) {
        String own = value == null ? "" : forSide(value, left);
        return TableFormat.linesOf(flag, own.isEmpty() ? null : own);
    }
}
