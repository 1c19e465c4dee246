package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.dates.DateHints;
import io.ringsort.table.internal.dates.DatePattern;
import io.ringsort.table.internal.dates.Moment;
import io.ringsort.table.internal.dates.UsualDates;
import org.jspecify.annotations.Nullable;

/** Dates and times, in a pattern or else in the usual forms. */
final class Dates implements CellType {
    private final @Nullable DatePattern pattern;

    Dates(@Nullable String pattern) {
        this.pattern = pattern == null ? null : new DatePattern(pattern);
    }

    @Override
    public boolean append(byte[] cell, int from, int to, ByteSink out) {
        return (pattern == null && UsualDates.tryAppendDay(cell, from, to, out))
                || appendJsonString(new String(cell, from, to - from, UTF_8), out);
    }

    @Override
    public boolean appendJsonString(String value, ByteSink out) {
        Moment moment = pattern == null ? UsualDates.parse(value) : pattern.parse(value);
        if (moment != null) {
            moment.appendKey(out);
        }
        return moment != null;
    }

    @Override
    public boolean appendJsonNumber(String value, ByteSink out) {
        return appendJsonString(value, out);
    }

    @Override
    public String expectation(String cell) {
        return DateHints.expectation(cell, pattern);
    }
}
