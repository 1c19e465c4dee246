package io.ringsort.table.internal.layout;

import io.ringsort.table.TableException;
import io.ringsort.table.internal.input.OpenInput;
import io.ringsort.table.internal.rows.Quoting;
import io.ringsort.table.internal.rows.TableFile;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a table. What is null has not been said, and each file's first lines settle it.
 *
 * @param ragged whether the rows of a table with no header may have any width
 * @param decimalComma whether a comma may be part of a number, and so is a less likely separator
 * @param skip the number of lines above the header, or above the first row
 * @param subheader the number of lines below the header that are no rows
 * @param footer the number of lines at the end that are no rows
 */
public record TableFormat(
        Syntax syntax,
        List<? extends KeyColumn> keys,
        @Nullable Boolean hasHeader,
        boolean ragged,
        @Nullable String separator,
        Quoting quoting,
        boolean decimalComma,
        @Nullable Charset encoding,
        @Nullable Integer skip,
        @Nullable Integer subheader,
        @Nullable Integer footer) {
    public enum Syntax {
        CSV,
        /** As GNU's tools have it: keys are positions, and unless more is said there are tabs, no header and rows of any width. */
        FIELDS,
        /** Each line is a row of one cell. */
        LINES
    }

    public TableFormat {
        if (separator != null) {
            if (!separator.matches("[^\"\r\n]+")) {
                throw new TableException("the separator cannot be empty, or hold a quote or a line end");
            }
            separator = separator.replace("\\t", "\t");
        }
        if (ragged && !Boolean.FALSE.equals(hasHeader)) {
            throw new TableException("--ragged needs --no-header: a cell beyond the header would have no column");
        }
        if (Boolean.FALSE.equals(hasHeader)) {
            for (KeyColumn key : keys) {
                if (position(key) < 0) {
                    throw new TableException("with --no-header, a column is a number from 1, not '" + key.name() + "'"
                            + key.suggestSpelling(List.of()));
                }
            }
        }
    }

    public TableFormat withKeys(List<? extends KeyColumn> columns) {
        return new TableFormat(
                syntax,
                syntax == Syntax.LINES ? List.of() : columns,
                hasHeader,
                ragged,
                separator,
                quoting,
                decimalComma,
                encoding,
                skip,
                subheader,
                footer);
    }

    /** Returns the column, from 0, that a key's name stands for if it is a number, or else -1. */
    static int position(KeyColumn key) {
        String name = key.name();
        boolean number = !name.isEmpty() && name.length() < 10 && name.charAt(0) != '0';
        for (int i = 0; number && i < name.length(); i++) {
            number = name.charAt(i) >= '0' && name.charAt(i) <= '9';
        }
        return number ? Integer.parseInt(name) - 1 : -1;
    }

    /** Reads {@code input} as far as its first row. */
    public TableFile readLayout(OpenInput input) {
        return new LayoutReader(this, input).read();
    }
}
