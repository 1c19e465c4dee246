package io.ringsort.codec.internal.keys;

import static io.ringsort.codec.internal.keys.ValueKeys.appendString;
import static io.ringsort.codec.internal.keys.ValueKeys.appendWhole;

import io.ringsort.codec.internal.ByteSink;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.chrono.ChronoLocalDate;
import java.time.chrono.ChronoLocalDateTime;
import java.time.chrono.ChronoZonedDateTime;
import java.time.chrono.IsoChronology;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.Date;
import java.util.List;

/**
 * Writes the values of {@code java.time} and of the older {@link Date} and {@link Calendar}, field by field as their {@code compareTo} looks at them. Dates of other
 * calendars are here because one key may hold them among ISO dates.
 */
final class TimeKeys {
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /** The types that {@link #append} takes. */
    static final List<Class<?>> FAMILIES = List.of(
            Instant.class,
            ChronoLocalDate.class,
            ChronoLocalDateTime.class,
            ChronoZonedDateTime.class,
            OffsetDateTime.class,
            Duration.class,
            LocalTime.class,
            OffsetTime.class,
            Year.class,
            YearMonth.class,
            MonthDay.class,
            ZoneOffset.class,
            Date.class,
            Calendar.class);

    private TimeKeys() {}

    static boolean append(Object value, ByteSink out) {
        if (value instanceof Instant instant) {
            appendSeconds(instant.getEpochSecond(), instant.getNano(), out);
        } else if (value instanceof ChronoLocalDate date) {
            appendDate(date, out);
        } else if (value instanceof ChronoLocalDateTime<?> local) {
            appendDateTime(local, out);
        } else if (value instanceof ChronoZonedDateTime<?> zoned) {
            appendSeconds(zoned.toEpochSecond(), zoned.get(ChronoField.NANO_OF_SECOND), out);
            appendDateTime(zoned.toLocalDateTime(), out);
            appendString(zoned.getZone().getId(), out);
        } else if (value instanceof OffsetDateTime offset) {
            appendSeconds(offset.toEpochSecond(), offset.getNano(), out);
            appendWhole(offset.getOffset().getTotalSeconds(), out);
        } else if (value instanceof Duration duration) {
            appendSeconds(duration.getSeconds(), duration.getNano(), out);
        } else if (value instanceof LocalTime time) {
            appendWhole(time.toNanoOfDay(), out);
        } else if (value instanceof OffsetTime time) {
            long local = time.toLocalTime().toNanoOfDay();
            appendWhole(local - NANOS_PER_SECOND * time.getOffset().getTotalSeconds(), out);
            appendWhole(local, out);
        } else if (value instanceof Year year) {
            appendWhole(year.getValue(), out);
        } else if (value instanceof YearMonth month) {
            appendWhole(12L * month.getYear() + month.getMonthValue(), out);
        } else if (value instanceof MonthDay day) {
            out.write(day.getMonthValue());
            out.write(day.getDayOfMonth());
        } else if (value instanceof ZoneOffset offset) {
            appendWhole(-offset.getTotalSeconds(), out); // the east comes first
        } else if (value instanceof Date date) {
            appendLegacyDate(date, out);
        } else if (value instanceof Calendar calendar) {
            Calendar copy = (Calendar) calendar.clone(); // asking for the time would change the user's
            copy.setLenient(true);
            appendWhole(copy.getTimeInMillis(), out);
        } else {
            return false;
        }
        return true;
    }

    /** The dates of {@code java.sql} are among these. A timestamp is known by its name, since that module may be missing. */
    @SuppressWarnings("JavaUtilDate") // it is the user's
    private static void appendLegacyDate(Date date, ByteSink out) {
        Class<?> type = date.getClass();
        while (type != Date.class && !type.getName().equals("java.sql.Timestamp")) {
            type = type.getSuperclass();
        }
        appendWhole(date.getTime(), out);
        appendWhole(type == Date.class ? 0 : date.toInstant().get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MILLI, out);
    }

    private static void appendSeconds(long seconds, int nanos, ByteSink out) {
        appendWhole(seconds, out);
        appendWhole(nanos, out);
    }

    private static void appendDateTime(ChronoLocalDateTime<?> local, ByteSink out) {
        appendDate(local.toLocalDate(), out);
        appendWhole(local.toLocalTime().toNanoOfDay(), out);
    }

    private static void appendDate(ChronoLocalDate date, ByteSink out) {
        appendWhole(date.toEpochDay(), out);
        int side = date instanceof LocalDate
                ? 0
                : Integer.signum(date.getChronology().compareTo(IsoChronology.INSTANCE));
        out.write(1 + side);
        if (side != 0) {
            appendString(date.getChronology().getId(), out);
        }
    }
}
