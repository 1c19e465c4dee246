package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.internal.KnownLayout;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Currency;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The codecs of the JDK's values that {@code ofClass} takes beyond the {@link Scalars}. */
public final class JdkValues {
    private static final ValueCodec<TimeZone> TIME_ZONE =
            asText(TimeZone.class, TimeZone::getID, TimeZone::getTimeZone);

    private static final List<Codec<?>> OTHERS = List.of(
            DateCodecs.DATE,
            // The sort keys of these two are not always exact, so they keep to compareTo.
            asText(URI.class, URI::toString, URI::create).sortedBy(null).hashedBy(URI::hashCode),
            asText(Path.class, Path::toString, Path::of).sortedBy(null).hashedBy(Path::hashCode),
            asText(File.class, File::getPath, File::new).hashedBy(File::hashCode),
            asText(Locale.class, Locale::toLanguageTag, Locale::forLanguageTag),
            asText(Currency.class, Currency::getCurrencyCode, Currency::getInstance),
            asText(Charset.class, Charset::name, Charset::forName),
            TIME_ZONE,
            // It is not compared with its copy, since a URL's equals looks up the host.
            ValueCodec.unordered(URL.class, (url, out) -> out.writeString(url.toString()), JdkValues::readUrl),
            ValueCodec.of(
                    StringBuilder.class,
                    (text, out) -> out.writeString(text.toString()),
                    in -> new StringBuilder(in.readString())),
            // A type argument such as that of Result<Void>, whose fields are always null.
            ValueCodec.unordered(Void.class, (none, out) -> {}, in -> {
                throw new CodecException("a Void is marked as present");
            }),
            calendar(Calendar.class),
            calendar(GregorianCalendar.class),
            ValueCodec.unordered(
                    BitSet.class,
                    (bits, out) -> Scalars.writeCounted(bits.toByteArray(), out),
                    in -> BitSet.valueOf(Scalars.readCounted(in))),
            exactly(
                    AtomicBoolean.class,
                    (flag, out) -> out.writeBoolean(flag.get()),
                    in -> new AtomicBoolean(in.readBoolean())),
            exactly(
                    AtomicInteger.class,
                    (number, out) -> out.writeInt(number.get()),
                    in -> new AtomicInteger(in.readInt())),
            exactly(
                    AtomicLong.class,
                    (number, out) -> out.writeLong(number.get()),
                    in -> new AtomicLong(in.readLong())),
            exactly(
                    OptionalInt.class,
                    (number, out) -> number.ifPresentOrElse(n -> present(out).writeInt(n), () -> out.write(0)),
                    in -> in.readBoolean() ? OptionalInt.of(in.readInt()) : OptionalInt.empty()),
            exactly(
                    OptionalLong.class,
                    (number, out) -> number.ifPresentOrElse(n -> present(out).writeLong(n), () -> out.write(0)),
                    in -> in.readBoolean() ? OptionalLong.of(in.readLong()) : OptionalLong.empty()),
            exactly(
                    OptionalDouble.class,
                    (number, out) -> number.ifPresentOrElse(n -> present(out).writeDouble(n), () -> out.write(0)),
                    in -> in.readBoolean() ? OptionalDouble.of(in.readDouble()) : OptionalDouble.empty()));

    private JdkValues() {}

    private static Stream<Codec<?>> all() {
        return Stream.concat(OTHERS.stream(), DateCodecs.SQL.stream());
    }

    /** Returns null if there is no codec for {@code type}. */
    public static @Nullable Codec<?> of(Class<?> type) {
        return all().filter(codec -> codec.type() == type).findFirst().orElse(null);
    }

    /** Returns a codec with this description, if that is one word and of Ringsort's own. */
    public static @Nullable Codec<?> describedAs(String description) {
        Stream<Codec<?>> others = Stream.of(Codecs.VLONG, Codecs.NOTHING, AnyValue.CODEC);
        return Stream.concat(Scalars.all(), Stream.concat(all(), others))
                .filter(codec -> KnownLayout.describe(codec).equals(description))
                .findFirst()
                .orElse(null);
    }

    static void checkClass(Object value, Class<?> expected) {
        if (value.getClass() != expected) {
            throw new FieldException("it is a " + value.getClass().getName() + ", which would come back as a "
                    + expected.getName() + "; " + FieldException.GIVE_A_CODEC);
        }
    }

    private static <T> Codec<T> exactly(Class<T> type, Codec.Writer<T> writer, Codec.Reader<T> reader) {
        return ValueCodec.unordered(type, writer, reader).checkedBy(value -> checkClass(value, type));
    }

    /** Some values have more than their text says, such as a path in a zip file or a locale that is ill-formed. */
    private static <T> ValueCodec<T> asText(Class<T> type, Function<T, String> print, Function<String, T> parse) {
        return ValueCodec.of(
                type,
                (value, out) -> {
                    String text = print.apply(value);
                    if (!parsesAs(value, text, parse)) {
                        throw notEqual(value);
                    }
                    out.writeString(text);
                },
                in -> parse.apply(in.readString()));
    }

    private static <T> boolean parsesAs(T value, String text, Function<String, T> parse) {
        try {
            T copy = parse.apply(text);
            return copy.getClass() == value.getClass() && copy.equals(value);
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static FieldException notEqual(Object value) {
        return new FieldException(
                "this " + value.getClass().getName() + " would not come back equal; " + FieldException.GIVE_A_CODEC);
    }

    private static URL readUrl(Decoder in) throws IOException {
        return new URL(in.readString());
    }

    private static Encoder present(Encoder out) {
        out.write(1);
        return out;
    }

    private static <T extends Calendar> Codec<T> calendar(Class<T> type) {
        return ValueCodec.of(type, JdkValues::writeCalendar, in -> type.cast(readCalendar(in)))
                .describedAs("Calendar")
                .hashedBy(calendar -> Long.hashCode(calendar.getTimeInMillis()));
    }

    @SuppressWarnings("JavaUtilDate") // the calendar gives it
    private static void writeCalendar(Calendar calendar, Encoder out) throws IOException {
        checkClass(calendar, GregorianCalendar.class);
        out.writeVLong(calendar.getTimeInMillis());
        TIME_ZONE.write(calendar.getTimeZone(), out);
        out.writeVLong(((GregorianCalendar) calendar).getGregorianChange().getTime());
        out.writeBoolean(calendar.isLenient());
        out.writeVLong(calendar.getFirstDayOfWeek());
        out.writeVLong(calendar.getMinimalDaysInFirstWeek());
    }

    @SuppressWarnings("JavaUtilDate") // the calendar takes it
    private static Calendar readCalendar(Decoder in) throws IOException {
        long millis = in.readVLong();
        GregorianCalendar calendar = new GregorianCalendar(TIME_ZONE.read(in));
        calendar.setGregorianChange(new java.util.Date(in.readVLong()));
        calendar.setLenient(in.readBoolean());
        calendar.setFirstDayOfWeek(in.readVInt());
        calendar.setMinimalDaysInFirstWeek(in.readVInt());
        calendar.clear();
        calendar.setTimeInMillis(millis);
        return calendar;
    }
}
