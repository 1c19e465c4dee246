package io.ringsort;

import static java.util.Comparator.comparing;

import io.ringsort.codec.SortOrder;
import java.io.File;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.text.Collator;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes a seeded chain of comparators for the numbers of some rows. The keys stay in its hands, so they need no codec. */
@SuppressWarnings({"unchecked", "rawtypes"}) // the keys' type differs from link to link
final class RandomChains {
    /** What a chain may have beside keys that can be written as bytes. */
    enum Trouble {
        NONE,
        /** Links and keys that only a comparator can order. */
        OPAQUE,
        /** Also keys that are null, throw, or are of the wrong type. */
        FAILING
    }

    private record Version(long major) implements Comparable<Version> {
        @Override
        public int compareTo(Version other) {
            return Long.compare(other.major % 5, major % 5);
        }
    }

    private static final Object THROWS = new Object();
    private static final List<String> CASES = List.of(
            "a",
            "A",
            "_",
            "i",
            "I",
            "\u0130",
            "\u0131",
            "s",
            "\u017f",
            "\u00df",
            "\u00b5",
            "\u039c",
            "\u00ff",
            "\u0178",
            "\u03c2",
            "\u03a3",
            "\uff21",
            "\ud801\udc00",
            "\ud801\udc28",
            "\ud83d\ude00");
    private static final List<String> LETTERS =
            List.of("a", "A", "\u00e4", "e", "\u00e9", "\u00c9", "o", "\u00f4", "z");

    private final Random random;
    private final Awkward values;
    private final int rows;
    private final Trouble trouble;

    RandomChains(long seed, int rows, Trouble trouble) {
        random = new Random(seed);
        values = new Awkward(~seed);
        this.rows = rows;
        this.trouble = trouble;
    }

    Comparator<Integer> chain() {
        return chain(3);
    }

    private Comparator<Integer> chain(int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(10)) {
            case 0, 1, 2, 3, 4 -> chain(depth - 1).thenComparing(chain(depth - 1));
            case 5 -> chain(depth - 1).reversed();
            case 6 -> Collections.reverseOrder(chain(depth - 1));
            case 7 -> comparing(row -> row % 5 == 0 ? null : row, withNulls(chain(depth - 1)));
            default -> link();
        };
    }

    private Comparator<Integer> link() {
        return switch (random.nextInt(trouble == Trouble.NONE ? 9 : 12)) {
            case 0 -> comparing(this.<Comparable>column(anyType()));
            case 1 -> Comparator.comparingInt(this.<Integer>column(() -> (int) values.whole())::apply);
            case 2 -> Comparator.comparingLong(this.<Long>column(values::whole)::apply);
            case 3 -> Comparator.comparingDouble(this.<Double>column(values::real)::apply);
            case 4 -> comparing(column(anyType()), natural());
            case 5 -> comparing(column(orNull(anyType())), withNulls(random.nextInt(6) == 0 ? null : natural()));
            case 6 -> comparing(column(orNull(() -> word(CASES))), withNulls(String.CASE_INSENSITIVE_ORDER));
            case 7 -> byEntry();
            case 8 ->
                SortOrder.by((Function) this.<Object>column(orNull(anyType()), false))
                        .thenByDescending((Function) column(orNull(anyType())));
            case 9 -> comparing(column(() -> word(LETTERS)), collator());
            case 10 ->
                comparing(
                        this.<Comparable>column(random.nextBoolean() ? () -> new Version(values.whole()) : oddUris()));
            default -> {
                Comparator<Integer> hidden = link();
                yield (left, right) -> hidden.compare(left, right);
            }
        };
    }

    private Comparator<Integer> byEntry() {
        Function<Integer, Object> keys = column(anyType());
        Function<Integer, Object> others = column(anyType());
        Comparator order = values.pick(List.<Comparator>of(
                Map.Entry.comparingByKey(),
                Map.Entry.comparingByValue(),
                Map.Entry.comparingByKey(natural()),
                Map.Entry.comparingByValue(natural())));
        return comparing((Integer row) -> new AbstractMap.SimpleEntry<>(keys.apply(row), others.apply(row)), order);
    }

    private Comparator<Object> natural() {
        return (Comparator) (random.nextBoolean() ? Comparator.naturalOrder() : Comparator.reverseOrder());
    }

    private <T> Comparator<T> withNulls(Comparator<T> order) {
        Comparator<T> once = random.nextBoolean() ? Comparator.nullsFirst(order) : Comparator.nullsLast(order);
        return switch (random.nextInt(6)) {
            case 0 -> withNulls(once);
            case 1 -> once.reversed();
            default -> once;
        };
    }

    private Collator collator() {
        Collator collator = Collator.getInstance(values.pick(List.of(Locale.ENGLISH, Locale.GERMAN)));
        collator.setStrength(random.nextInt(3));
        return collator;
    }

    private <T> Function<Integer, T> column(Supplier<?> next) {
        return column(next, trouble == Trouble.FAILING);
    }

    /** Most columns have few distinct values, so that later keys count. */
    private <T> Function<Integer, T> column(Supplier<?> next, boolean mayFail) {
        List<?> distinct =
                Stream.generate(next).limit(values.pick(List.of(2, 5, 40))).toList();
        List<Object> cells = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            boolean fails = mayFail && random.nextInt(4 * rows) == 0;
            cells.add(fails ? values.orNull(() -> values.pick(List.of(THROWS, "text", 1.5f))) : values.pick(distinct));
        }
        return row -> {
            if (cells.get(row) == THROWS) {
                throw new UnsupportedOperationException("no key");
            }
            return (T) cells.get(row);
        };
    }

    private Supplier<Object> orNull(Supplier<?> next) {
        return () -> values.orNull(next);
    }

    private Supplier<Object> anyType() {
        return random.nextInt(3) > 0
                ? values.pick(List.copyOf(values.ordered().values()))
                : values.pick(List.<Supplier<Object>>of(
                        this::date,
                        this::timestamp,
                        () -> new Calendar.Builder().setInstant(date()).build(),
                        () -> new StringBuilder(values.text()),
                        () -> new File(values.text()),
                        () -> Path.of(word(List.of("a", "B", "/", ".", "-"))),
                        () -> Charset.forName(values.pick(
                                List.of("UTF-8", "UTF-16", "ISO-8859-1", "windows-1252", "x-UTF-16LE-BOM"))),
                        () -> uri(List.of("a", "a.b", "b", "[::1]"))));
    }

    private String word(List<String> pieces) {
        return String.join("", values.some(3, () -> values.pick(pieces)));
    }

    private Date date() {
        long millis = values.whole() >> 20;
        return values.pick(
                List.of(new Date(millis), new java.sql.Date(millis), new java.sql.Time(millis), new Timestamp(millis)));
    }

    private Timestamp timestamp() {
        Timestamp time = new Timestamp(1000L * random.nextInt(-2, 2));
        time.setNanos(values.pick(List.of(0, 1, 999_999, 1_000_000, 999_999_999)));
        return time;
    }

    /** {@code compareTo} has cycles if both kinds of odd authority meet, so a column has one. */
    private Supplier<Object> oddUris() {
        List<String> authorities = random.nextBoolean()
                ? List.of("a", "A", "a:80", "a:9", "u%2F@a", "u%2f@b", "a.b", "B")
                : List.of("a", "a_b", "A_b", "a_b:80", "a.b", "b");
        return () -> uri(authorities);
    }

    private URI uri(List<String> authorities) {
        List<String> pieces = List.of("a", "B", "%2F", "%2f", "%3a", "-", "\u00e9");
        String start = values.pick(List.of("http://", "HTTP://", "//", "mailto:", "file:/", ""));
        return URI.create(start
                + values.pick(start.endsWith("//") ? authorities : List.of("x"))
                + values.pick(List.of("", "/" + word(pieces)))
                + values.pick(List.of("", "?" + word(pieces)))
                + values.pick(List.of("", "#" + word(pieces))));
    }
}
