package io.ringsort.table.internal.join;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.rows.Row;
import java.util.List;

/** How a diff stores, compares and writes rows of CSV or JSON. The old table is the left side. */
interface DiffFormat {
    String CHANGE = "change";
    String COLUMNS = "changed_columns";

    /** Writes the values of one side's rows, on one thread. */
    interface Encoder {
        /** Appends the value of {@code row}, which {@code keys} have read. */
        void append(Row row, Cells keys, ByteSink out);
    }

    Encoder newEncoder(boolean isOld);

    /** Appends the header and returns true, if there is one. */
    boolean appendHeader(ByteSink line);

    /** Returns the names of the columns in which two values differ, as {@link #appendRow} takes them. */
    List<Text> changedColumns(Text older, Text newer);

    void appendRow(String change, List<Text> columns, Text value, ByteSink line);

    /** Returns a value's key for a message. */
    String describeKey(Text value);
}
