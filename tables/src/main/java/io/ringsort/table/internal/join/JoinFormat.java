package io.ringsort.table.internal.join;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.rows.Row;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** How a join takes rows of CSV or JSON apart, and puts them together. */
interface JoinFormat {
    /** Returns what writes the values of one side's rows, for one thread. */
    BiConsumer<Row, ByteSink> newEncoder(boolean isLeft);

    /** Appends the header and returns true, if there is one. */
    boolean appendHeader(ByteSink line);

    /** Appends the line of two values, once both sides have been read. One of them may be missing. */
    void appendPair(@Nullable Text left, @Nullable Text right, ByteSink line);
}
