package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** The codec of {@code Object}. It takes a closed list of classes, so no class is ever loaded by a name in the data. */
public final class AnyValue {
    public static final Codec<Object> CODEC = ValueCodec.<Object>unordered(
                    Object.class, (value, out) -> AnyValue.CHOICE.write(value, out), in -> AnyValue.CHOICE.read(in))
            .sortedBy(null);

    private static final List<OneOf.Variant> VARIANTS = variants();

    private static final Codec<Object> CHOICE = OneOf.codec(
            Object.class,
            VARIANTS,
            "and an Object or an unbound type variable holds only the JDK's usual values and collections of them;"
                    + " declare the field's type, convert the value, or make the field transient");

    private AnyValue() {}

    /** Returns whether a field of this type, such as {@code Number} or {@code Comparable}, can hold one of the classes. */
    public static boolean fits(Class<?> declared) {
        return VARIANTS.stream().anyMatch(variant -> declared.isAssignableFrom(variant.type()));
    }

    /** A class's place here is stored with each value, so new ones go at the end. */
    private static List<OneOf.Variant> variants() {
        List<Codec<?>> codecs = new ArrayList<>();
        Stream.of(
                        String.class,
                        Boolean.class,
                        Byte.class,
                        Short.class,
                        Integer.class,
                        Long.class,
                        Float.class,
                        Double.class,
                        Character.class,
                        BigInteger.class,
                        BigDecimal.class,
                        byte[].class,
                        Text.class,
                        UUID.class,
                        Instant.class,
                        Duration.class,
                        Period.class,
                        LocalDate.class,
                        LocalTime.class,
                        LocalDateTime.class,
                        OffsetTime.class,
                        OffsetDateTime.class,
                        ZonedDateTime.class,
                        ZoneId.class,
                        Year.class,
                        YearMonth.class,
                        MonthDay.class,
                        Month.class,
                        DayOfWeek.class)
                .forEach(type -> codecs.add(Objects.requireNonNull(Scalars.of(type))));
        Stream.of(Date.class, URI.class, Locale.class, Currency.class)
                .forEach(type -> codecs.add(Objects.requireNonNull(JdkValues.of(type))));
        Part element = Part.nullable(CODEC);
        for (Class<?> type : List.of(List.class, Set.class, Map.class)) {
            codecs.add(Nesting.watching(
                    Objects.requireNonNull(JdkCollections.codec(ResolvedType.of(type), argument -> element))));
        }
        codecs.add(Nesting.watching(Containers.array(Object[].class, element).checkedBy(AnyValue::checkArray)));
        codecs.add(Containers.array(String[].class, Part.nullable(Codecs.STRING)));
        codecs.add(Containers.array(int[].class, Part.required(Codecs.INT, "")));
        codecs.add(Containers.array(long[].class, Part.required(Codecs.LONG, "")));
        codecs.add(Containers.array(double[].class, Part.required(Codecs.DOUBLE, "")));
        return codecs.stream().map(codec -> OneOf.Variant.of("", codec)).toList();
    }

    private static void checkArray(Object[] array) {
        if (array.getClass() != Object[].class) {
            throw new FieldException("it is a " + array.getClass().getTypeName()
                    + ", which an Object cannot hold; copy it into an Object[] or a list, or declare the field's type");
        }
    }
}
