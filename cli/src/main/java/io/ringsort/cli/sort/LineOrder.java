package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.cli.flags.KeySpec;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;
import io.ringsort.codec.internal.VarInts;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.table.internal.keys.Comparison;
import io.ringsort.table.internal.keys.KeyWriter;
import io.ringsort.table.internal.keys.Language;
import io.ringsort.table.internal.keys.UnicodeComparison;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns lines into records whose keys sort as plain bytes, so that every order takes the radix path, and finds the line
 * in a record again. A line is stored once:
 *
 * <pre>
 *                              key                   value
 * no sort keys               | line             |  |                    |
 * ties broken by the line    | sort keys | line |  | line length, VInt  |
 * ties kept (-s and -u)      | sort keys        |  | line               |
 * </pre>
 *
 * Under {@code --count} the value ends with a count of 8 bytes. A global {@code -r} reverses the engine's order, so a sort key is inverted where its direction is the other one.
 */
final class LineOrder {
    /** What becomes of lines whose sort keys are equal. */
    enum Ties {
        BROKEN,
        KEPT,
        /** Broken, and equal lines are counted. */
        COUNTED
    }

    private final KeySpec[] keys;
    private final KeyWriter[] comparisons;
    private final boolean[] inverted;
    private final Fields fields;
    private final boolean reversed;
    private final boolean lineInValue;
    private final boolean counted;

    LineOrder(
            List<KeySpec> keys,
            Fields fields,
            boolean reversed,
            Ties ties,
            LongSupplier seed,
            @Nullable Language language) {
        comparisons = new KeyWriter[keys.size()];
        inverted = new boolean[keys.size()];
        for (int i = 0; i < comparisons.length; i++) {
            String letters = keys.get(i).letters();
            Comparison bytes = new Comparison(letters, seed);
            comparisons[i] = language != null && bytes.isOfText() ? new UnicodeComparison(letters, language) : bytes;
            inverted[i] = keys.get(i).reversed() != reversed;
        }
        this.keys = keys.toArray(new KeySpec[0]);
        this.fields = fields;
        this.reversed = reversed;
        lineInValue = ties == Ties.KEPT && !keys.isEmpty();
        counted = ties == Ties.COUNTED;
    }

    WordOrder keyOrder() {
        return reversed ? WordOrder.UNSIGNED.reversed() : WordOrder.UNSIGNED;
    }

    /** Writes the key of the line {@code [start, end)}. */
    void writeKey(byte[] line, int start, int end, ByteSink out) {
        for (int i = 0; i < keys.length; i++) {
            writeSortKey(i, line, start, end, out);
        }
        if (!lineInValue) {
            out.write(line, start, end - start);
        }
    }

    private void writeSortKey(int index, byte[] line, int lineStart, int lineEnd, ByteSink out) {
        KeySpec key = keys[index];
        int field = fields.skip(key.start().field() - 1, line, lineStart, lineEnd);
        int from = Fields.start(key.start(), line, field, lineEnd);
        int further = key.end().field() - key.start().field();
        int to = lineEnd;
        if (key.end().field() != KeySpec.Position.LAST_FIELD) {
            int last = further >= 0
                    ? fields.skip(further, line, field, lineEnd)
                    : fields.skip(key.end().field() - 1, line, lineStart, lineEnd);
            to = Math.max(from, fields.end(key.end(), line, last, lineEnd));
        }
        int start = out.length();
        comparisons[index].append(line, from, to, out);
        if (inverted[index]) {
            PrefixFree.invert(out, start);
        }
    }

    void writeValue(byte[] line, int start, int end, ByteSink out) {
        if (lineInValue) {
            out.write(line, start, end - start);
        } else if (keys.length > 0) {
            out.writeVLong(end - start);
        }
        if (counted) {
            out.writeLong(1);
        }
    }

    boolean hasSortKeys() {
        return keys.length > 0;
    }

    boolean isCounted() {
        return counted;
    }

    /** Returns the offset after a record's line. */
    int lineEnd(RecordView record) {
        return lineInValue ? record.end() : record.valueOffset();
    }

    int lineLength(RecordView record) {
        if (lineInValue) {
            return record.valueLength();
        }
        return keys.length == 0 ? record.keyLength() : (int) VarInts.read(record.array(), record.valueOffset());
    }
}
