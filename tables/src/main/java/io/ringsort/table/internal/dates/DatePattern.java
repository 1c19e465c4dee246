package io.ringsort.table.internal.dates;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_WEEK;
import static java.time.temporal.ChronoField.ERA;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_DAY;
import static java.time.temporal.ChronoField.OFFSET_SECONDS;
import static java.time.temporal.ChronoField.YEAR;

import io.ringsort.table.TableException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates in a {@link DateTimeFormatter}'s pattern. What the pattern leaves out is the same for all. Unlike the JDK's, its
 * short years are POSIX's, its weeks are ISO's, and its zone names are {@link ZoneNames}.
 */
public final class DatePattern {
    private static final int LEAP_YEAR = 2000;
    private static final int MAX_YEAR_DIGITS = 9;

    /** A quoted text, or a run of one letter. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|([A-Za-z])\\1*");

    private final String pattern;
    private final boolean byWeeks;
    private final boolean hasZone;
    private final DateTimeFormatter format;

    public DatePattern(String pattern) {
        this.pattern = pattern;
        String letters = pattern.replaceAll("'[^']*'", "");
        boolean byMonths = letters.matches("(?s).*[MLdD].*");
        byWeeks = letters.contains("w") && !byMonths;
        hasZone = letters.matches("(?s).*[zvV].*");
        try {
            DateTimeFormatterBuilder builder = translate().parseDefaulting(ERA, 1); // or a strict yyyy would be no year
            if (byWeeks) {
                builder.parseDefaulting(DAY_OF_WEEK, 1);
            } else if (!byMonths && letters.matches("(?s).*[Qq].*")) {
                builder.parseDefaulting(IsoFields.DAY_OF_QUARTER, 1);
            }
            format = builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
            checkThatEveryPartCounts();
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new TableException("the date pattern '" + pattern + "' is refused: " + e.getMessage());
        }
    }

    private DateTimeFormatterBuilder translate() {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        int done = 0;
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            char letter = token.group().charAt(0);
            if ((byWeeks ? "yuYwezvV" : "yuzvV").indexOf(letter) >= 0) {
                builder.appendPattern(pattern.substring(done, token.start()));
                appendField(builder, token.group());
                done = token.end();
            }
        }
        return builder.appendPattern(pattern.substring(done));
    }

    private void appendField(DateTimeFormatterBuilder builder, String token) {
        TemporalField year = byWeeks ? IsoFields.WEEK_BASED_YEAR : YEAR;
        switch (token) {
            case "yy", "uu", "YY" -> builder.appendValueReduced(year, 2, 2, UsualDates.FIRST_SHORT_YEAR);
            case "y", "u", "Y" -> builder.appendValueReduced(year, 2, MAX_YEAR_DIGITS, UsualDates.FIRST_SHORT_YEAR);
            case "w" -> builder.appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case "ww" -> builder.appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2);
            case "e", "ee" -> builder.appendValue(DAY_OF_WEEK, token.length());
            default -> {
                if (token.matches("[zvV]+")) {
                    builder.appendZoneOrOffsetId();
                } else if (byWeeks && token.matches("[yuY]+")) {
                    builder.appendValue(year, 4);
                } else {
                    builder.appendPattern(token);
                }
            }
        }
    }

    /** The formatter drops in silence what it cannot place: the year of YYYY-MM-dd, the mm of yyyy-mm-dd, an hh with no a. */
    private void checkThatEveryPartCounts() {
        ZonedDateTime sample = ZonedDateTime.of(2021, 3, 4, 5, 6, 7, 0, ZoneOffset.UTC);
        String text = format.format(sample);
        boolean tellsApart = false;
        for (ZonedDateTime later : List.of(
                sample.plusYears(1),
                sample.plusMonths(6),
                sample.plusDays(8),
                sample.plusDays(1),
                sample.plusHours(1),
                sample.plusMinutes(1),
                sample.plusSeconds(1),
                sample.plusNanos(500_000_000))) {
            String laterText = format.format(later);
            if (!laterText.equals(text) && !read(laterText).isAfter(read(text))) {
                throw new IllegalArgumentException("it cannot put " + text + " before " + laterText
                        + "; a year is yyyy, a month MM, a day dd, an hour HH or hh with a, and a minute mm");
            }
            tellsApart |= !laterText.equals(text);
        }
        if (!tellsApart) {
            throw new IllegalArgumentException("it has no part of a date or time");
        }
    }

    /** Returns null if {@code text} is no date in this pattern. */
    public @Nullable Moment parse(String text) {
        try {
            OffsetDateTime time = read(text);
            String fraction = time.getNano() == 0
                    ? ""
                    : Integer.toString(1_000_000_000 + time.getNano()).substring(1);
            return new Moment(time.toEpochSecond(), Moment.Kind.INSTANT, fraction);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private OffsetDateTime read(String text) {
        TemporalAccessor parts = format.parse(hasZone ? ZoneNames.replaceNames(text) : text);
        LocalDate date =
                LocalDate.of(part(parts, YEAR, LEAP_YEAR), part(parts, MONTH_OF_YEAR, 1), part(parts, DAY_OF_MONTH, 1));
        LocalDateTime local = date.atTime(parts.isSupported(NANO_OF_DAY) ? LocalTime.from(parts) : LocalTime.MIDNIGHT);
        ZoneId zone = parts.query(TemporalQueries.zoneId());
        if (zone == null || parts.isSupported(OFFSET_SECONDS)) {
            return local.atOffset(ZoneOffset.ofTotalSeconds(part(parts, OFFSET_SECONDS, 0)));
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1 || !(parts.isSupported(YEAR) || zone.getRules().isFixedOffset())) {
            throw new DateTimeException("the region has no one offset at that time");
        }
        return local.atOffset(offsets.get(0));
    }

    private static int part(TemporalAccessor parts, ChronoField field, int otherwise) {
        return parts.isSupported(field) ? parts.get(field) : otherwise;
    }

    boolean hasZone() {
        return hasZone;
    }

    @Override
    public String toString() {
        return pattern;
    }
}
