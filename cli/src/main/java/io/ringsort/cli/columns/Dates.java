package io.ringsort.cli.columns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.ERA;
import static java.time.temporal.ChronoField.INSTANT_SECONDS;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_DAY;
import static java.time.temporal.ChronoField.OFFSET_SECONDS;
import static java.time.temporal.ChronoField.YEAR;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.codec.internal.ByteSink;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;

/** Dates and times in a {@link DateTimeFormatter}'s pattern, as instants. What the pattern leaves out is the same for all. */
final class Dates implements CellType {
    private static final int LEAP_YEAR = 2000;

    private final String pattern;
    private final DateTimeFormatter format;

    Dates(String pattern) {
        this.pattern = pattern;
        try {
            format = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ERA, 1) // or a strict yyyy would be no year
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            checkThatEveryPartCounts();
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new CommandException("the date pattern '" + pattern + "' is refused: " + e.getMessage());
        }
    }

    /** The formatter drops in silence what it cannot place: the year of YYYY-MM-dd, the mm of yyyy-mm-dd, an hh with no a. */
    private void checkThatEveryPartCounts() {
        ZonedDateTime sample = ZonedDateTime.of(2021, 3, 4, 5, 6, 7, 0, ZoneId.of("UTC"));
        String text = format.format(sample);
        boolean tellsApart = false;
        for (ZonedDateTime later : List.of(
                sample.plusYears(1),
                sample.plusMonths(6),
                sample.plusDays(8),
                sample.plusHours(1),
                sample.plusMinutes(1),
                sample.plusSeconds(1))) {
            String laterText = format.format(later);
            if (!laterText.equals(text) && !instantOf(laterText).isAfter(instantOf(text))) {
                throw new IllegalArgumentException("it cannot put " + text + " before " + laterText
                        + "; a year is yyyy, a month MM, a day dd, an hour HH or hh with a, and a minute mm");
            }
            tellsApart |= !laterText.equals(text);
        }
        if (!tellsApart) {
            throw new IllegalArgumentException("it has no part of a date or time");
        }
    }

    @Override
    public String expectation() {
        return "a date in the pattern " + pattern;
    }

    @Override
    public boolean append(byte[] cell, int from, int to, ByteSink out) {
        try {
            Instant instant = instantOf(new String(cell, from, to - from, UTF_8));
            out.writeLong(instant.getEpochSecond() ^ Long.MIN_VALUE);
            out.writeInt(instant.getNano());
            return true;
        } catch (DateTimeException e) {
            return false;
        }
    }

    private Instant instantOf(String text) {
        TemporalAccessor parts = format.parse(text);
        if (parts.isSupported(INSTANT_SECONDS)) {
            return Instant.from(parts);
        }
        LocalDate date =
                LocalDate.of(part(parts, YEAR, LEAP_YEAR), part(parts, MONTH_OF_YEAR, 1), part(parts, DAY_OF_MONTH, 1));
        LocalTime time = parts.isSupported(NANO_OF_DAY) ? LocalTime.from(parts) : LocalTime.MIDNIGHT;
        return date.atTime(time).toInstant(ZoneOffset.ofTotalSeconds(part(parts, OFFSET_SECONDS, 0)));
    }

    private static int part(TemporalAccessor parts, ChronoField field, int otherwise) {
        return parts.isSupported(field) ? parts.get(field) : otherwise;
    }
}
