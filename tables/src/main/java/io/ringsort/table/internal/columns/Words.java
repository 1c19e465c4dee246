package io.ringsort.table.internal.columns;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.keys.Language;
import io.ringsort.table.internal.keys.UnicodeComparison;
import org.jspecify.annotations.Nullable;

/** Any text. In JSON, whose values have types of their own, numbers are numbers and come before the strings. */
final class Words implements CellType {
    private static final int JSON_NUMBER = 1;
    private static final int JSON_STRING = 2;

    private final UnicodeComparison order;
    private final boolean versions;
    private final boolean plain;

    Words(String letters, @Nullable Language language) {
        order = new UnicodeComparison(letters, language);
        versions = letters.contains("V");
        plain = letters.isEmpty() && language == null;
    }

    /** Returns whether a key is the text itself. */
    boolean isPlain() {
        return plain;
    }

    @Override
    public boolean append(byte[] cell, int from, int to, ByteSink out) {
        return order.tryAppend(cell, from, to, out);
    }

    @Override
    public boolean appendJsonString(String value, ByteSink out) {
        out.write(JSON_STRING);
        order.append(value, out);
        return true;
    }

    @Override
    public boolean appendJsonNumber(String value, ByteSink out) {
        if (versions) {
            return appendJsonString(value, out);
        }
        out.write(JSON_NUMBER);
        return Decimals.append(value, 0, out);
    }

    @Override
    public String expectation(String cell) {
        return "text, or a number with an exponent of up to 16 digits";
    }

    @Override
    public boolean isText() {
        return true;
    }
}
