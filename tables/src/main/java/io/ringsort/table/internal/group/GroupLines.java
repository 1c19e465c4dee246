package io.ringsort.table.internal.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.columns.JsonText;
import io.ringsort.table.internal.rows.CellWriter;
import io.ringsort.table.internal.rows.Dialect;
import io.ringsort.table.internal.rows.LineEnd;
import io.ringsort.table.internal.rows.Quoting;
import io.ringsort.table.internal.rows.TableFile;
import io.ringsort.table.internal.sort.TableSpec;
import io.ringsort.table.internal.sort.TableWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a group's values become a line of CSV or JSON. All threads share an instance. */
final class GroupLines {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    /** Null for JSON, whose values are literals already. */
    private final @Nullable CellWriter csv;

    /** What stands before each value, and after the last. */
    private final byte[][] gaps;

    private final byte[] lineEnd;

    GroupLines(List<Text> names, TableSpec table, @Nullable TableFile model) {
        boolean json = table.isJson();
        Dialect dialect = model != null ? model.dialect() : new Dialect(",", Quoting.DOUBLED, LineEnd.LF, UTF_8);
        csv = json
                ? null
                : names.size() > 1
                        ? new CellWriter(dialect)
                        : new CellWriter(dialect, table.style().decimalComma() ? ';' : ',');
        lineEnd = TableWriter.lineEndOf(model);
        gaps = new byte[names.size() + 1][];
        for (int i = 0; i < names.size(); i++) {
            gaps[i] = csv == null
                    ? ((i == 0 ? "{" : ",")
                                    + new String(JsonText.label(names.get(i).toString()), UTF_8))
                            .getBytes(UTF_8)
                    : i == 0 ? new byte[0] : csv.separator();
        }
        gaps[names.size()] = (json ? "}" : "").getBytes(UTF_8);
    }

    void append(int column, Text value, ByteSink out) {
        out.write(gaps[column]);
        if (csv != null) {
            csv.append(value, out);
        } else if (value.length() == 0) {
            out.write(NULL);
        } else {
            out.write(value.array(), value.offset(), value.length());
        }
    }

    void endLine(ByteSink out) {
        out.write(gaps[gaps.length - 1]);
        out.write(lineEnd);
    }

    void appendLine(List<Text> values, ByteSink out) {
        for (int i = 0; i < values.size(); i++) {
            append(i, values.get(i), out);
        }
        endLine(out);
    }
}
