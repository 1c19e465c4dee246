package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;

/** The codecs of {@code java.time}. */
final class TimeCodecs {
    static final List<Codec<?>> ALL = List.of(
            ValueCodec.of(
                    Instant.class,
                    (instant, out) -> writeSeconds(instant.getEpochSecond(), instant.getNano(), out),
                    in -> Instant.ofEpochSecond(in.readVLong(), in.readVInt())),
            ValueCodec.of(
                    Duration.class,
                    (duration, out) -> writeSeconds(duration.getSeconds(), duration.getNano(), out),
                    in -> Duration.ofSeconds(in.readVLong(), in.readVInt())),
            ValueCodec.of(LocalDate.class, TimeCodecs::writeDate, TimeCodecs::readDate),
            ValueCodec.of(LocalTime.class, TimeCodecs::writeTime, TimeCodecs::readTime),
            ValueCodec.of(LocalDateTime.class, TimeCodecs::writeDateTime, TimeCodecs::readDateTime),
            ValueCodec.of(ZoneOffset.class, TimeCodecs::writeOffset, TimeCodecs::readOffset),
            ValueCodec.of(ZoneId.class, (zone, out) -> out.writeString(zone.getId()), TimeCodecs::readZone),
            ValueCodec.of(
                    OffsetTime.class,
                    (time, out) -> {
                        writeTime(time.toLocalTime(), out);
                        writeOffset(time.getOffset(), out);
                    },
                    in -> OffsetTime.of(readTime(in), readOffset(in))),
            ValueCodec.of(
                    OffsetDateTime.class,
                    (time, out) -> {
                        writeDateTime(time.toLocalDateTime(), out);
                        writeOffset(time.getOffset(), out);
                    },
                    in -> OffsetDateTime.of(readDateTime(in), readOffset(in))),
            ValueCodec.of(
                    ZonedDateTime.class,
                    (time, out) -> {
                        writeDateTime(time.toLocalDateTime(), out);
                        writeOffset(time.getOffset(), out);
                        out.writeString(time.getZone().getId());
                    },
                    // If the zone's rules have changed since, the instant stays.
                    in -> ZonedDateTime.ofInstant(readDateTime(in), readOffset(in), readZone(in))),
            ValueCodec.of(
                    Period.class,
                    (period, out) -> writeInts(out, period.getYears(), period.getMonths(), period.getDays()),
                    in -> Period.of(in.readVInt(), in.readVInt(), in.readVInt())),
            ValueCodec.of(Year.class, (year, out) -> writeInts(out, year.getValue()), in -> Year.of(in.readVInt())),
            ValueCodec.of(
                    YearMonth.class,
                    (month, out) -> writeInts(out, month.getYear(), month.getMonthValue()),
                    in -> YearMonth.of(in.readVInt(), in.readVInt())),
            ValueCodec.of(
                    MonthDay.class,
                    (day, out) -> writeInts(out, day.getMonthValue(), day.getDayOfMonth()),
                    in -> MonthDay.of(in.readVInt(), in.readVInt())));

    private TimeCodecs() {}

    private static void writeInts(Encoder out, int... numbers) {
        for (int number : numbers) {
            out.writeVLong(number);
        }
    }

    private static void writeSeconds(long seconds, int nanos, Encoder out) {
        out.writeVLong(seconds);
        out.writeVLong(nanos);
    }

    private static void writeDate(LocalDate date, Encoder out) {
        out.writeVLong(date.toEpochDay());
    }

    private static LocalDate readDate(Decoder in) {
        return LocalDate.ofEpochDay(in.readVLong());
    }

    private static void writeTime(LocalTime time, Encoder out) {
        out.writeVLong(time.toNanoOfDay());
    }

    private static LocalTime readTime(Decoder in) {
        return LocalTime.ofNanoOfDay(in.readVLong());
    }

    private static void writeDateTime(LocalDateTime local, Encoder out) {
        writeDate(local.toLocalDate(), out);
        writeTime(local.toLocalTime(), out);
    }

    private static LocalDateTime readDateTime(Decoder in) {
        return LocalDateTime.of(readDate(in), readTime(in));
    }

    private static void writeOffset(ZoneOffset offset, Encoder out) {
        out.writeVLong(offset.getTotalSeconds());
    }

    private static ZoneOffset readOffset(Decoder in) {
        return ZoneOffset.ofTotalSeconds(in.readVInt());
    }

    private static ZoneId readZone(Decoder in) {
        return ZoneId.of(in.readString());
    }
}
