package io.ringsort.table.internal.dates;

import static io.ringsort.table.internal.dates.DateScanner.mismatch;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.dates.Moment.Kind;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the dates that can be read in only one way: those that start with the year, and those with an English month's name. */
public final class UsualDates {
    /** A year of two digits is from this one on, as in POSIX. */
    static final int FIRST_SHORT_YEAR = 1969;

    private static final List<String> MONTHS =
            List.of("January February March April May June July August September October November December".split(" "));
    private static final List<String> WEEKDAYS =
            List.of("Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" "));
    private static final List<String> ORDINALS = List.of("st", "nd", "rd", "th");

    /** Java and browsers put a narrow no-break space before AM. */
    private static final String SPACES = " \u00a0\u202f";

    private static final String PUNCTUATION = SPACES + ",./-";
    /** From 1 March of the year -400. */
    private static final int DAYS_BEFORE_1970 = 865_565;

    private static final int DAY_SECONDS = 24 * 60 * 60;

    private final DateScanner in;
    private Kind kind = Kind.INSTANT;
    private boolean hasTime;

    /** From the day's start in UTC, so it may be negative or more than a day. */
    private int seconds;

    private String fraction = "";

    private UsualDates(String text) {
        in = new DateScanner(text);
    }

    /** Returns null if {@code text} is no such date. */
    public static @Nullable Moment parse(String text) {
        try {
            return new UsualDates(text).read();
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Appends the key of a day such as 2024-01-31, the commonest form, without making a string. Returns false for any other. */
    public static boolean tryAppendDay(byte[] cell, int from, int to, ByteSink out) {
        if (to - from != "2024-01-31".length() || cell[from + 4] != '-' || cell[from + 7] != '-') {
            return false;
        }
        int year = digits(cell, from, 4);
        int month = digits(cell, from + 5, 2);
        int day = digits(cell, from + 8, 2);
        if (year < 0
                || month < 1
                || month > 12
                || day < 1
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return false;
        }
        Moment.appendKey(epochDay(year, month, day) * DAY_SECONDS, Kind.INSTANT, "", out);
        return true;
    }

    /** As {@link LocalDate#toEpochDay}, without an object for each row. Years start in March here, so that a leap day ends one. */
    private static long epochDay(int year, int month, int day) {
        int months = (year + 400) * 12 + month - 3; // a whole cycle later, so that none is negative
        int years = months / 12;
        int dayOfYear = (153 * (months % 12) + 2) / 5 + day - 1;
        return 365L * years + years / 4 - years / 100 + years / 400 + dayOfYear - DAYS_BEFORE_1970;
    }

    /** Returns -1 if they are not all digits. */
    private static int digits(byte[] cell, int from, int count) {
        int value = 0;
        for (int at = from; at < from + count; at++) {
            if (cell[at] < '0' || cell[at] > '9') {
                return -1;
            }
            value = 10 * value + cell[at] - '0';
        }
        return value;
    }

    private Moment read() {
        LocalDate date = in.digitsAhead() >= 4 ? yearFirst() : withMonthName();
        if (!in.isAtEnd() && !hasTime && kind == Kind.INSTANT) {
            boolean iso = in.take('T') || in.take('t');
            if (!iso) {
                in.skipAny(SPACES + ",:");
                in.takeWord("at");
                in.skipAny(SPACES);
            }
            readTime(iso);
        }
        if (!in.isAtEnd()) {
            throw mismatch();
        }
        return new Moment(date.toEpochDay() * DAY_SECONDS + seconds, kind, fraction);
    }

    private LocalDate yearFirst() {
        int year = in.number(4, 4);
        if (in.isAtEnd()) {
            kind = Kind.YEAR;
            return LocalDate.of(year, 1, 1);
        }
        if (in.digitsAhead() > 0) {
            return LocalDate.of(year, in.number(2, 2), in.number(2, 2));
        }
        char separator = in.peek(0);
        if (PUNCTUATION.indexOf(separator) >= 0) {
            in.expect(separator);
        }
        if (in.take('W')) {
            return inWeek(year);
        }
        if (separator == '-' && in.digitsAhead() == 3) {
            return LocalDate.ofYearDay(year, in.number(3, 3));
        }
        boolean named = in.digitsAhead() == 0;
        int month = named ? in.takeName(MONTHS) : in.number(1, 2);
        if (in.isAtEnd() && (named || separator == '-' || separator == '/')) {
            kind = Kind.MONTH;
            return LocalDate.of(year, month, 1);
        }
        in.expect(separator);
        return LocalDate.of(year, month, whole(1, 2));
    }

    private LocalDate inWeek(int year) {
        LocalDate firstWeek = LocalDate.of(year, 1, 4);
        int week = in.number(2, 2);
        if (!IsoFields.WEEK_OF_WEEK_BASED_YEAR.rangeRefinedBy(firstWeek).isValidValue(week)) {
            throw mismatch();
        }
        kind = in.isAtEnd() ? Kind.WEEK : Kind.INSTANT;
        in.take('-');
        return firstWeek.plusWeeks(week - 1L).with(ChronoField.DAY_OF_WEEK, kind == Kind.WEEK ? 1 : whole(1, 1));
    }

    private LocalDate withMonthName() {
        int weekday = in.takeName(WEEKDAYS);
        if (weekday > 0) {
            in.skipAny(PUNCTUATION);
        }
        int month = in.takeName(MONTHS);
        if (month > 0) {
            in.skipAny(PUNCTUATION);
            if (in.digitsAhead() == 4 && weekday == 0) {
                kind = Kind.MONTH;
                return LocalDate.of(in.number(4, 4), month, 1);
            }
        }
        int day = whole(1, 2);
        ORDINALS.forEach(in::takeWord);
        in.skipAny(PUNCTUATION);
        if (month == 0) {
            in.takeWord("of");
            in.skipAny(SPACES);
            month = in.takeName(MONTHS);
            in.skipAny(PUNCTUATION);
        }
        if (in.digitsAhead() <= 2 && in.peek(in.digitsAhead()) == ':') { // as date(1) writes it, before the year
            readTime(false);
            in.skipAny(SPACES);
        }
        LocalDate date = LocalDate.of(year(), month, day);
        if (weekday > 0 && weekday != date.getDayOfWeek().getValue()) {
            throw mismatch();
        }
        return date;
    }

    private int year() {
        return in.digitsAhead() == 2 && !hasTime
                ? FIRST_SHORT_YEAR + Math.floorMod(in.number(2, 2) - FIRST_SHORT_YEAR, 100)
                : whole(4, 4);
    }

    /** Takes a number that no further digit follows. */
    private int whole(int leastDigits, int mostDigits) {
        if (in.digitsAhead() > mostDigits) {
            throw mismatch();
        }
        return in.number(leastDigits, mostDigits);
    }

    /** @param iso whether it follows a T, and so needs no colons or minutes */
    private void readTime(boolean iso) {
        hasTime = true;
        int hour = in.number(iso ? 2 : 1, 2);
        boolean colons = in.take(':');
        boolean hasMinute = colons || (iso && in.digitsAhead() > 0);
        int minute = hasMinute ? in.number(2, 2) : 0;
        int second = 0;
        if (colons ? in.take(':') : hasMinute && in.digitsAhead() > 0) {
            second = whole(2, 2);
            fraction = in.take('.') || in.take(',') ? in.digits() : "";
        }
        if (in.digitsAhead() > 0) {
            throw mismatch();
        }
        in.skipAny(SPACES);
        boolean morning = !iso && (in.takeWord("AM") || in.takeWord("a.m."));
        if (morning || (!iso && (in.takeWord("PM") || in.takeWord("p.m.")))) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12 + (morning ? 0 : 12);
            in.skipAny(SPACES);
        } else if (!hasMinute && !iso) {
            throw mismatch();
        }
        if (second == 60) {
            kind = Kind.LEAP_SECOND;
        }
        seconds = (hour * 60 + minute) * 60 + Math.min(second, 59);
        if (minute > 59 || second > 60 || seconds > DAY_SECONDS) {
            throw mismatch();
        }
        seconds -= readOffset();
    }

    /** Returns it in seconds. A time with no zone is in UTC. */
    private int readOffset() {
        String name = in.letters();
        ZoneOffset named = name.isEmpty() || name.equals("Z") ? ZoneOffset.UTC : ZoneNames.offsetOf(name);
        if (named == null) {
            throw mismatch();
        }
        int offset = named.getTotalSeconds();
        int sign = offset != 0 ? 0 : in.take('+') ? 1 : in.take('-') || in.take('\u2212') ? -1 : 0;
        if (sign != 0) {
            int hours = in.number(1, 2);
            int minutes = in.take(':') || in.digitsAhead() > 0 ? whole(2, 2) : 0;
            offset = ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes).getTotalSeconds();
        }
        if (sign != 0 || !name.isEmpty()) { // Java, JavaScript and Go add the zone's name, which says no more
            in.skipAny(SPACES);
            in.skipBracketed('[', ']');
            in.skipBracketed('(', ')');
            if (sign != 0 && !in.isAtEnd() && !in.letters().matches("[A-Z]{3,5}")) {
                throw mismatch();
            }
        }
        return offset;
    }
}
