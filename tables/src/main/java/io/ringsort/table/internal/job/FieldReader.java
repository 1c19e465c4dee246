package io.ringsort.table.internal.job;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.types.Fields;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.Decimal;
import io.ringsort.table.internal.columns.ValueStyle;
import io.ringsort.table.internal.dates.DatePattern;
import io.ringsort.table.internal.dates.Moment;
import io.ringsort.table.internal.dates.UsualDates;
import io.ringsort.table.internal.keys.UnicodeComparison;
import io.ringsort.table.internal.rows.Header;
import io.ringsort.table.internal.rows.Row;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one column into the values of one field. An instance belongs to one thread. */
final class FieldReader {
    private static final Map<Class<?>, Function<BigDecimal, Object>> NUMBERS = Map.of(
            Byte.class, BigDecimal::byteValueExact,
            Short.class, BigDecimal::shortValueExact,
            Integer.class, BigDecimal::intValueExact,
            Long.class, BigDecimal::longValueExact,
            Float.class, BigDecimal::floatValue,
            Double.class, BigDecimal::doubleValue,
            BigInteger.class, BigDecimal::toBigIntegerExact,
            BigDecimal.class, number -> number);
    private static final Map<String, Boolean> BOOLEANS = Map.of(
            "true", true, "t", true, "yes", true, "y", true, "1", true, "false", false, "f", false, "no", false, "n",
            false, "0", false);
    private static final Set<Class<?>> TIMES = Set.of(Instant.class, LocalDate.class, LocalDateTime.class);
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|(-?)\\+?inf(inity)?");

    private final Fields.Member field;
    private final boolean optional;

    /** Boxed, and without its {@code Optional}. */
    private final Class<?> type;

    private final Column column;
    private final @Nullable Function<BigDecimal, Object> ofNumber;
    private final Function<String, @Nullable Object> ofText;
    private final Decimal number = new Decimal();

    /** @throws IllegalArgumentException if no cell can stand for the field's type */
    FieldReader(Fields.Member field, ValueStyle style, @Nullable String datePattern) {
        this.field = field;
        optional = field.type() == Optional.class;
        Class<?> inner = optional
                        && field.genericType() instanceof ParameterizedType of
                        && of.getActualTypeArguments()[0] instanceof Class<?> held
                ? held
                : field.type();
        type = MethodType.methodType(inner).wrap().returnType();
        ofNumber = NUMBERS.get(type);
        String date = datePattern == null ? ":date" : ":date=" + datePattern;
        column = Column.parse(
                "the field", field.name() + (ofNumber != null ? ":n" : TIMES.contains(type) ? date : ":"), "", style);
        ofText = TIMES.contains(type) ? timeReader(datePattern) : textReader();
    }

    Column column() {
        return column;
    }

    private Function<String, @Nullable Object> timeReader(@Nullable String pattern) {
        Function<String, @Nullable Moment> moments =
                pattern == null ? UsualDates::parse : new DatePattern(pattern)::parse;
        return text -> {
            Moment moment = moments.apply(text);
            Instant instant = moment == null ? null : moment.toInstant();
            if (instant == null || type == Instant.class) {
                return instant;
            }
            LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
            return type == LocalDateTime.class
                    ? time
                    : time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : null;
        };
    }

    private Function<String, @Nullable Object> textReader() {
        if (type == String.class || ofNumber != null) {
            return text -> text;
        }
        if (type == Boolean.class) {
            return text -> BOOLEANS.get(text.toLowerCase(Locale.ROOT));
        }
        if (type == Character.class) {
            return text -> text.length() == 1 ? text.charAt(0) : null;
        }
        if (type.isEnum()) {
            Object[] constants = type.getEnumConstants();
            List<String> names = Arrays.stream(constants)
                    .map(constant -> ((Enum<?>) constant).name())
                    .toList();
            return text -> {
                List<Integer> named = Header.columnsNamed(text, names);
                return named.size() == 1 ? constants[named.get(0)] : null;
            };
        }
        return factory();
    }

    private Function<String, @Nullable Object> factory() {
        for (String name : List.of("parse", "valueOf", "fromString", "of")) {
            for (Method method : type.getMethods()) {
                if (method.getName().equals(name)
                        && Modifier.isStatic(method.getModifiers())
                        && method.getReturnType() == type
                        && method.getParameterCount() == 1
                        && Set.of(String.class, CharSequence.class).contains(method.getParameterTypes()[0])
                        && method.trySetAccessible()) {
                    return text -> call(method, text);
                }
            }
        }
        throw new IllegalArgumentException("no cell can stand for the field " + field.name() + ", a "
                + field.genericType().getTypeName()
                + "; make it a String, or give its class a public static parse(String)");
    }

    private static Object call(Method factory, String text) {
        try {
            return factory.invoke(null, text);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e.getCause() == null ? e : e.getCause());
        }
    }

    /** @param inFile this reader's column, as it is in the row's file */
    @Nullable
    Object read(Column inFile, Text cell, Row row) {
        Object value = type == Double.class || type == Float.class ? notFinite(cell) : null;
        if (value == null && !inFile.isEmpty(cell)) {
            value = convert(inFile, cell, row);
        }
        if (value == null && field.type().isPrimitive()) {
            throw inFile.refuse(
                    "an empty cell",
                    "a value of type " + field.type() + "; a field of type " + type.getSimpleName() + " would be null",
                    row);
        }
        return optional
                ? Optional.ofNullable(value)
                : value == null && type == String.class && cell.length() == 0 ? "" : value;
    }

    private @Nullable Object notFinite(Text cell) {
        boolean endsWithLetter = cell.length() > 0 && cell.array()[cell.offset() + cell.length() - 1] > '9';
        Matcher word = endsWithLetter ? NOT_FINITE.matcher(cell.toString()) : null;
        if (word == null || !word.matches()) {
            return null;
        }
        double value = word.group(1) == null
                ? Double.NaN
                : word.group(1).isEmpty() ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        return type == Double.class ? (Object) value : (Object) (float) value;
    }

    private Object convert(Column inFile, Text cell, Row row) {
        Object value;
        try {
            value = ofNumber != null ? readNumber(ofNumber, inFile, cell, row) : readText(inFile, cell, row);
        } catch (ArithmeticException | IllegalArgumentException e) {
            TableException refusal = notOfType(inFile, cell, row);
            refusal.addSuppressed(e);
            throw refusal;
        }
        if (value == null) {
            throw inFile.accepts(cell.toString()) ? notOfType(inFile, cell, row) : inFile.refuse(cell.toString(), row);
        }
        return value;
    }

    private Object readNumber(Function<BigDecimal, Object> narrowing, Column inFile, Text cell, Row row) {
        inFile.readNumber(cell, row, number);
        Object value = narrowing.apply(number.get());
        if ((value instanceof Float || value instanceof Double) && Double.isInfinite(((Number) value).doubleValue())) {
            throw new ArithmeticException("Overflow");
        }
        return value;
    }

    private @Nullable Object readText(Column inFile, Text cell, Row row) {
        String text = UnicodeComparison.decode(cell.array(), cell.offset(), cell.offset() + cell.length());
        if (text == null) {
            throw inFile.refuse(cell.toString(), row);
        }
        return ofText.apply(text);
    }

    private TableException notOfType(Column inFile, Text cell, Row row) {
        return inFile.refuse(
                "'" + Header.show(List.of(cell.toString())) + "'", "a value of type " + type.getSimpleName(), row);
    }
}
