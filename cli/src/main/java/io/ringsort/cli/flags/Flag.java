package io.ringsort.cli.flags;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every option of the commands that a {@link Verb} names. */
public enum Flag {
    FILE_LIST("--files0-from=LIST", "Read the files that LIST names, each ended by NUL."),
    KEY(
            "-k --key=KEY",
            "Sort by FIELD[.CHAR][LETTERS][,FIELD[.CHAR][LETTERS]], counted from 1, to the line's end if no end is given."
                    + " LETTERS are those of the flags below. Later keys break ties."),
    SEPARATOR(
            "-t --separator --field-separator=SEP",
            "End fields at this byte (\\0 for NUL), not before a run of blanks.",
            "What is between the cells of CSV, if the input does not show that."),
    NUMERIC("-n --numeric-sort", "Compare as decimal numbers of any length.", "Take keys without a type for numbers."),
    GENERAL("-g --general-numeric-sort", "Compare as floating-point numbers, such as 1e-3."),
    HUMAN("-h --human-numeric-sort", "Compare as sizes, such as 2K and 1.5G."),
    MONTH("-M --month-sort", "Compare as months, from JAN to DEC."),
    VERSIONS("-V --version-sort", "Compare as names with numbers in them, such as v1.10."),
    RANDOM("-R --random-sort", "Shuffle, keeping equal keys together."),
    RANDOM_SOURCE("--random-source=FILE", "Take the shuffle's seed from FILE."),
    KIND("--sort=WORD", "general-numeric, human-numeric, month, numeric, random or version."),
    DICTIONARY("-d --dictionary-order", "Compare only letters, digits and blanks."),
    PRINTABLE("-i --ignore-nonprinting", "Compare only printable ASCII."),
    REVERSE("-r --reverse", "Reverse the order."),
    FOLD("-f --ignore-case", "Compare a to z as A to Z.", "Ignore letter case in keys without a type."),
    SKIP_BLANKS("-b --ignore-leading-blanks", "Skip the blanks at the start of a field."),
    STABLE("-s --stable", "Keep lines with equal keys in input order, instead of comparing them whole."),
    UNIQUE(
            "-u --unique",
            "Keep the first of the lines with equal keys. With -c, refuse equal keys. In a table with no --by, drop whole rows that repeat."),
    ZERO_TERMINATED("-z --zero-terminated", "End lines with NUL, not newline."),
    OUTPUT("-o --output=FILE", "Write to FILE, whole or not at all. It may be an input."),
    MERGE("-m --merge", "Merge files that are sorted already."),
    CHECK("-c --check", "Only check the order: exit with 1 and name the first line that breaks it."),
    CHECK_QUIETLY("-C", "As -c, but print nothing."),

    LIMIT("--limit=N", "Write only the first N, without sorting the rest."),
    COUNT("--count", "Write each different line once, after its count, as uniq -c does.", "Write the number of rows."),
    HEADER("--header", "Keep the first line on top.", "The CSV has a header, and so has the output."),
    LOCALE("--locale=TAG", "Order text as this language does, such as de or sv."),
    DECOMPRESS("--decompress", "Read files in gzip, bzip2, xz or zstd. Tables need no flag for that."),
    WRITE_AS("--write-as=FORMAT", "Compress the output with gzip, bzip2, xz or zstd."),

    CSV("--csv", "Sort the rows of CSV files, under their header.", "Read and write CSV, which is the default."),
    JSON_LINES("--jsonl", "Sort lines of JSON.", "Read and write JSON lines."),
    BY(
            "--by=COLUMN",
            "Sort a table by NAME[:LETTERS] or NAME:date[=PATTERN][:r]. LETTERS are r, and n, f, h or V. NAME may be a"
                    + " position from 1, and in JSON is a path such as user.id. Later columns break ties.",
            "Group by NAME[:LETTERS] or NAME:date[=PATTERN][:r], as sort does. It may be repeated. With none, all rows are one group."),
    UNIQUE_BY(
            "--unique-by=COLUMN",
            "Keep the first row, in the order of --by, of each value of COLUMN, and write them in its order."),
    NO_HEADER("--no-header", "The CSV has no header, and columns are positions."),
    RAGGED("--ragged", "With --no-header: rows may have any number of cells."),
    SKIP("--skip=N", "The table starts after N lines, which stay on top.", "The table starts after N lines."),
    SUBHEADER(
            "--subheader=N",
            "The N lines below the header, such as units, stay there.",
            "The N lines below the header, such as units, are no rows."),
    FOOTER(
            "--footer=N",
            "The last N lines, such as a total, stay at the end.",
            "The last N lines, such as a total, are no rows."),
    QUOTES("--quotes", "The CSV's quotes are those of RFC 4180, even where a row could be read without them."),
    NO_QUOTES("--no-quotes", "The CSV's quotes are characters like any other."),
    BACKSLASH_ESCAPES("--backslash-escapes", "In the CSV, a backslash escapes a quote, a separator or itself."),
    ENCODING("--encoding=NAME", "The table is in this encoding, unless it has a byte order mark. So is the output."),
    DECIMAL_COMMA("--decimal-comma", "The table's numbers are written as 1,5."),
    THOUSANDS("--thousands", "1,250 is 1250, and so is 1.250 with --decimal-comma."),
    NULL("--null=WORD", "A cell with this text is empty. It may be repeated."),

    BUFFER_SIZE("-S --buffer-size=SIZE", "Set sortmb, in KiB or with a suffix: b, K, M, G, T, or %% of memory."),
    TEMP_DIRECTORY("-T --temporary-directory=DIR", "Spill here, not in $TMPDIR or /tmp. Several take turns."),
    PARALLEL("--parallel=N", "Use N threads, not one for each core."),
    BATCH_SIZE("--batch-size=N", "Set io.sort.factor: merge at most N files at once."),
    COMPRESS_PROGRAM("--compress-program=PROGRAM", "Compress the spills, with LZ4 whatever PROGRAM is."),

    SUM("--sum=COLUMN", "Write the exact sum of a column of numbers, or with :h of sizes."),
    MEAN("--mean=COLUMN", "Write its mean."),
    MIN("--min=COLUMN", "Write its least value. Without a type, numbers compare as numbers."),
    MAX("--max=COLUMN", "Write its greatest value."),
    FIRST("--first=COLUMN", "Write its first value, in the order of the input."),
    LAST("--last=COLUMN", "Write its last value."),

    ON(
            "--on=KEY[=KEY]",
            "The key column, or each side's, with any type as for sort: id, id:n, city=name:f. It may be repeated."),
    LEFT_COLUMN(
            "-1 --left-column=N", "Without --on: LEFT's key column, by default 1, in a table with tabs and no header."),
    RIGHT_COLUMN("-2 --right-column=N", "The same for RIGHT."),
    LEFT("--left", "Also write LEFT's rows that match nothing."),
    FULL("--full", "Also write the rows of either side that match nothing."),
    SEMI("--semi", "Write only LEFT's rows that have a match, once each."),
    ANTI("--anti", "Write only LEFT's rows that have none."),
    SUFFIX("--suffix=TEXT", "Add this to a name of RIGHT that LEFT has too; by default _right."),
    MAP_SIDE("--map-side", "Hold RIGHT on the heap, and keep LEFT's order. Nothing is sorted."),
    REDUCERS("--reducers=N", "The number of part files in DIR."),

    // Every command has these, and the top-level one describes them.
    PROPERTY("-D=NAME=VALUE", null),
    STATS("--stats", null),
    REPORT("--report=FILE.html", null),
    NO_PROGRESS("--no-progress", null),
    HELP("--help", null),
    VERSION("--version", null);

    /** The shortest comes first. */
    @SuppressWarnings("ImmutableEnumChecker") // made by List.of
    final List<String> names;

    /** What the help calls its value, if it takes one. */
    final @Nullable String valueLabel;

    final @Nullable String description;

    /** What the help of a command other than {@code sort} says. */
    final @Nullable String forTables;

    Flag(String syntax, @Nullable String description) {
        this(syntax, description, description);
    }

    /** @param syntax its names with spaces between, then {@code =LABEL} if it takes a value */
    Flag(String syntax, @Nullable String description, @Nullable String forTables) {
        int equals = syntax.indexOf('=');
        names = List.of((equals < 0 ? syntax : syntax.substring(0, equals)).split(" "));
        valueLabel = equals < 0 ? null : syntax.substring(equals + 1);
        this.description = description;
        this.forTables = forTables;
    }

    /** Returns two flags and those between them. An {@code EnumSet} would start reflection, which a small sort notices. */
    public static List<Flag> range(Flag first, Flag last) {
        List<Flag> all = Arrays.asList(values());
        return all.subList(all.indexOf(first), all.indexOf(last) + 1);
    }

    /** Returns its shortest name, with the dashes. */
    @Override
    public String toString() {
        return names.get(0);
    }
}
