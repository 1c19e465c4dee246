package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Date;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * The codecs of {@link Date} and of its subclasses in {@code java.sql}, a module that need not be there. Each is a VLong of
 * milliseconds, and a {@code Timestamp} has the nanoseconds of its second after that.
 */
@SuppressWarnings("JavaUtilDate") // users' classes have them
final class DateCodecs {
    private static final List<String> SQL_NAMES = List.of("SqlDate", "SqlTime", "Timestamp");

    /** Its three subclasses, in the order of {@link #SQL_NAMES}. */
    static final List<Codec<?>> SQL = hasSql()
            ? Sql.codecs()
            : SQL_NAMES.stream().<Codec<?>>map(DateCodecs::absent).toList();

    /** A {@code Date} that a driver or a JPA provider has set is one of the subclasses, so it keeps its class. */
    static final Codec<Date> DATE = OneOf.<Date>codec(
                    Date.class,
                    Stream.concat(Stream.of(ofMillis(Date.class, "Date", Date::new)), SQL.stream())
                            .map(codec -> OneOf.Variant.of("", codec))
                            .toList(),
                    "")
            .describedAs("Date")
            .sortedByValueKeys()
            .hashedBy(DateCodecs::hash);

    private DateCodecs() {}

    private static boolean hasSql() {
        return ModuleLayer.boot().findModule("java.sql").isPresent();
    }

    private static <T extends Date> ValueCodec<T> ofMillis(Class<T> type, String name, LongFunction<T> make) {
        return exactly(type, name, (date, out) -> out.writeVLong(date.getTime()), in -> make.apply(in.readVLong()));
    }

    private static <T extends Date> ValueCodec<T> exactly(
            Class<T> type, String name, Codec.Writer<T> writer, Codec.Reader<T> reader) {
        return ValueCodec.of(type, writer, reader)
                .describedAs(name)
                .checkedBy(date -> JdkValues.checkClass(date, type))
                .hashedBy(DateCodecs::hash);
    }

    private static int hash(Date date) {
        return Long.hashCode(date.getTime());
    }

    /** Keeps a class's place in the lists. No value has its type. */
    private static Codec<Void> absent(String name) {
        return ValueCodec.unordered(Void.class, (none, out) -> {}, in -> {
                    throw new CodecException("cannot read a " + name + " without the module java.sql");
                })
                .describedAs(name);
    }

    /** Only this class names those of {@code java.sql}. */
    private static final class Sql {
        static List<Codec<?>> codecs() {
            return List.of(
                    ofMillis(java.sql.Date.class, SQL_NAMES.get(0), java.sql.Date::new),
                    ofMillis(Time.class, SQL_NAMES.get(1), Time::new),
                    exactly(
                            Timestamp.class,
                            SQL_NAMES.get(2),
                            (stamp, out) -> {
                                out.writeVLong(stamp.getTime());
                                out.writeVLong(stamp.getNanos());
                            },
                            in -> {
                                Timestamp stamp = new Timestamp(in.readVLong());
                                stamp.setNanos(in.readVInt());
                                return stamp;
                            }));
        }
    }
}
