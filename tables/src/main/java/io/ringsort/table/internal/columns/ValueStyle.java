package io.ringsort.table.internal.columns;

import io.ringsort.table.internal.keys.Language;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of how a table's values are written.
 *
 * @param thousands whether a lone group, as in 1,250, is one of thousands
 * @param nulls the words that stand for an empty cell in every column
 * @param language the one that orders text, in place of its bytes
 */
public record ValueStyle(
        boolean decimalComma,
        boolean thousands,
        List<String> nulls,
        @Nullable Language language) {}
