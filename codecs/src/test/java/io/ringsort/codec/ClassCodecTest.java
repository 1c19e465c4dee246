package io.ringsort.codec;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.types.Fields;
import io.ringsort.codec.internal.types.Nesting;
import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code ofClass} takes comes back as it was. */
class ClassCodecTest {
    private static <T> T copy(Codec<T> codec, T value) {
        return Wire.decode(codec, Wire.encode(codec, value));
    }

    private static <T> T copy(Class<T> type, T value) {
        return copy(Codecs.ofClass(type), value);
    }

    private static <T> void assertComesBack(Class<T> type, T value) {
        assertThat(copy(type, value))
                .isNotSameAs(value)
                .usingRecursiveComparison()
                .withStrictTypeChecking()
                .isEqualTo(value);
    }

    private abstract static class Entity<I> {
        private final I id;
        private final String name;

        Entity(I id, String name) {
            this.id = id;
            this.name = name;
        }
    }

    private static final class Customer extends Entity<UUID> {
        static int made;

        private final String name;
        private final Integer visits;
        private final Date joined;
        private final long points;

        Customer(String name, Integer visits, Date joined) {
            super(new UUID(1, 2), "hidden");
            this.name = name;
            this.visits = visits;
            this.joined = joined;
            points = ++made;
        }
    }

    @Test
    void privateFinalInheritedAndHiddenFieldsComeBackWithoutAConstructor() {
        Customer customer = new Customer("Ada", 3, new Date(7));
        int made = Customer.made;

        assertThat(Fields.of(Customer.class).members())
                .extracting(Fields.Member::name)
                .containsExactly("id", "super.name", "name", "visits", "joined", "points");
        assertComesBack(Customer.class, customer);
        assertThat(((Entity<?>) copy(Customer.class, customer)).name).isEqualTo("hidden");
        assertThat(Customer.made).isEqualTo(made);
        assertComesBack(Customer.class, new Customer(null, null, null));
    }

    @Test
    void recordsAndClassesAreMadeFromTheirValues() {
        Object[] values = {null, "hidden", "Ada", 3, null, 9L};
        Customer made = (Customer) Fields.of(Customer.class).create(values);

        assertThat(List.of(made.name, made.visits, made.points)).containsExactly("Ada", 3, 9L);
        assertThat(Fields.of(Literal.class).create(new Object[] {2})).isEqualTo(new Literal(2));
    }

    private static final class Cached {
        private String text = "initial";
        private final transient List<String> cache = new ArrayList<>();
    }

    @Test
    void transientFieldsAreAsTheConstructorThatTakesNothingLeavesThem() {
        Cached cached = new Cached();
        cached.text = null;
        cached.cache.add("used");

        Cached copy = copy(Cached.class, cached);
        assertThat(copy.text).isNull();
        assertThat(copy.cache).isEmpty();
    }

    private sealed interface Expression {}

    private record Literal(int value) implements Expression {}

    private sealed interface Operation extends Expression {}

    private record Sum(List<Expression> terms) implements Operation {}

    private record Negation(Expression of) implements Operation, Expression {}

    private enum Constant implements Expression {
        E,
        PI {
            @Override
            public String toString() {
                return "π";
            }
        }
    }

    private static Expression expression(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 6)) {
            case 0 -> null;
            case 1 -> new Literal(random.nextInt());
            case 2 -> Constant.values()[random.nextInt(2)];
            case 3 -> new Negation(expression(random, depth - 1));
            default ->
                new Sum(Stream.generate(() -> expression(random, depth - 1))
                        .limit(random.nextInt(4))
                        .toList());
        };
    }

    @Test
    void aSealedRecursiveHierarchyComesBackFromAnyOfItsTypes() {
        Codec<Expression> any = Codecs.ofClass(Expression.class);
        Codec<Negation> negations = Codecs.ofClass(Negation.class);
        Codec<Operation> operations = Codecs.ofClass(Operation.class);
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            Negation value = new Negation(expression(random, 5));
            assertThat(List.of(copy(any, value), copy(negations, value), copy(operations, value)))
                    .containsOnly(value);
        }
    }

    @Test
    void theDeepestObjectThatIsTakenFitsADefaultStack() throws Exception {
        Expression deep = new Literal(1);
        for (int i = 1; i < Nesting.MAX_DEPTH; i++) {
            deep = new Sum(List.of(deep));
        }
        Expression deepest = deep;
        Codec<Expression> codec = Codecs.ofClass(Expression.class);
        FutureTask<byte[]> again = new FutureTask<>(() -> Wire.encode(codec, copy(codec, deepest)));
        new Thread(null, again, "deep", 768 << 10).start();

        assertThat(again.get()).hasSize(4 * (Nesting.MAX_DEPTH - 1) + 5);
    }

    private sealed interface Result<V, E> {}

    private record Ok<E, V>(V value) implements Result<V, E> {}

    private record Failed<E>(E[] errors) implements Result<Void, E> {}

    private record Tree<T extends Comparable<? super T>>(T value, Tree<T> left, Tree<T> right) {}

    private record Box<T extends Expression>(T content) {}

    private record Generic(
            Result<Literal, String> result,
            Tree<LocalDate> days,
            Box<?> box,
            List<? super Long> any,
            Ok<?, Void> done) {}

    @Test
    void typeArgumentsReachSubclassesArraysAndBounds() {
        Generic value = new Generic(
                new Ok<>(new Literal(1)),
                new Tree<>(LocalDate.EPOCH, new Tree<>(LocalDate.MAX, null, null), null),
                new Box<>(Constant.PI),
                List.of(1L),
                new Ok<>(null));
        Tree<String> unbound = new Tree<>("b", new Tree<>("a", null, null), null);

        assertThat(copy(Generic.class, value)).isEqualTo(value);
        assertThat(copy(Tree.class, unbound)).isEqualTo(unbound);
        assertComesBack(Result.class, new Failed<>(new Object[] {"late", 7}));
    }

    private static class Animal {
        String name = "Rex";
    }

    private static final class Dog extends Animal {
        boolean barks = true;
    }

    private record Pet(Animal animal, Thread keeper) {}

    @Test
    void theBuilderTakesSubclassesAndCodecs() {
        Codec<Pet> codec = Codecs.classBuilder(Pet.class)
                .subclasses(Dog.class)
                .with(Thread.class, Codecs.of(Thread.class, (thread, out) -> {}, in -> Thread.currentThread()))
                .build();
        for (Animal animal : List.of(new Animal(), new Dog())) {
            Pet copy = copy(codec, new Pet(animal, Thread.currentThread()));
            assertThat(copy.keeper()).isSameAs(Thread.currentThread());
            assertThat(copy.animal())
                    .hasSameClassAs(animal)
                    .usingRecursiveComparison()
                    .isEqualTo(animal);
        }
    }

    private static Timestamp timestamp(long millis, int nanos) {
        Timestamp stamp = new Timestamp(millis);
        stamp.setNanos(nanos);
        return stamp;
    }

    static Stream<Arguments> values() {
        Calendar calendar = GregorianCalendar.from(ZonedDateTime.parse("1500-03-01T10:15+01:00[Europe/Paris]"));
        return Stream.of(
                Arguments.of(Date.class, new Date(-1)),
                Arguments.of(Date.class, timestamp(-1500, 123_456_789)),
                Arguments.of(Date.class, new java.sql.Date(5)),
                Arguments.of(java.sql.Date.class, java.sql.Date.valueOf("2024-02-29")),
                Arguments.of(Time.class, Time.valueOf("23:59:59")),
                Arguments.of(Timestamp.class, timestamp(0, 1)),
                Arguments.of(Calendar.class, calendar),
                Arguments.of(GregorianCalendar.class, new GregorianCalendar(2024, Calendar.MAY, 1)),
                Arguments.of(TimeZone.class, TimeZone.getTimeZone("Asia/Tokyo")),
                Arguments.of(URI.class, URI.create("HTTP://Example.org/é?q=%20#x")),
                Arguments.of(File.class, new File("a/../b")),
                Arguments.of(Path.class, Path.of("/a/b")),
                Arguments.of(Locale.class, Locale.CANADA_FRENCH),
                Arguments.of(Locale.class, Locale.ROOT),
                Arguments.of(Currency.class, Currency.getInstance("JPY")),
                Arguments.of(Charset.class, StandardCharsets.UTF_16LE),
                Arguments.of(BitSet.class, BitSet.valueOf(new long[] {5, 0, -1})),
                Arguments.of(OptionalInt.class, OptionalInt.of(-1)),
                Arguments.of(OptionalLong.class, OptionalLong.empty()),
                Arguments.of(OptionalDouble.class, OptionalDouble.of(-0.0)),
                Arguments.of(Number.class, new BigDecimal("1.50")),
                Arguments.of(CharSequence.class, "text"),
                Arguments.of(Constant.class, Constant.PI),
                Arguments.of(String[].class, new String[] {"a", null}),
                Arguments.of(int[][].class, new int[][] {{1, 2}, null, {}}),
                Arguments.of(Literal[].class, new Literal[] {new Literal(1), null}));
    }

    @ParameterizedTest
    @MethodSource("values")
    <T> void theJdksValuesComeBackEqualAndOfTheirClass(Class<T> type, T value) {
        assertThat(copy(type, value)).isEqualTo(value).hasSameClassAs(value);
    }

    private record WithoutEquals(URL url, StringBuilder text, AtomicBoolean flag, AtomicInteger n, AtomicLong big) {}

    @Test
    void valuesThatHaveNoUsefulEqualsKeepTheirState() throws Exception {
        WithoutEquals value = new WithoutEquals(
                URI.create("file:/a?b#c").toURL(),
                new StringBuilder("é"),
                new AtomicBoolean(true),
                new AtomicInteger(-2),
                new AtomicLong(3));

        assertThat(copy(WithoutEquals.class, value)).hasToString(value.toString());
    }

    private record Collections(
            Collection<String> list,
            Collection<String> set,
            Iterable<Literal> iterable,
            SortedSet<String> sorted,
            NavigableMap<Long, Optional<String>> ranges,
            HashSet<Integer> hashed,
            HashMap<Literal, Set<String>> byLiteral,
            ConcurrentMap<String, Long> counts,
            EnumSet<DayOfWeek> days,
            EnumMap<DayOfWeek, Integer> hours,
            Deque<String> deque,
            Vector<String> vector,
            CopyOnWriteArrayList<String> listeners,
            Map.Entry<String, Literal> entry) {}

    @Test
    void collectionsComeBackEqualAsTheirFieldsNeedThem() {
        Collections value = new Collections(
                Arrays.asList("a", null, "a"),
                Set.of("a"),
                List.of(new Literal(1)),
                new TreeSet<>(List.of("b", "a")),
                new TreeMap<>(Map.of(1L, Optional.empty(), 2L, Optional.of("x"))),
                new HashSet<>(List.of(1, 2)),
                new HashMap<>(Map.of(new Literal(1), new TreeSet<>(List.of("z")))),
                new ConcurrentHashMap<>(Map.of("a", 1L)),
                EnumSet.noneOf(DayOfWeek.class),
                new EnumMap<>(Map.of(DayOfWeek.MONDAY, 8)),
                new LinkedList<>(Arrays.asList("a", null)),
                new Vector<>(List.of("v")),
                new CopyOnWriteArrayList<>(List.of("c")),
                Map.entry("k", new Literal(2)));

        assertThat(copy(Collections.class, value)).isEqualTo(value);
    }

    private record Queues(ArrayDeque<String> waiting, PriorityQueue<Integer> urgent, Collection<Integer> values) {}

    @Test
    void queuesAndViewsKeepTheirOrder() {
        Queues copy = copy(
                Queues.class,
                new Queues(
                        new ArrayDeque<>(List.of("b", "a")),
                        new PriorityQueue<>(List.of(3, 1, 2)),
                        new TreeMap<>(Map.of(1, 9, 2, 8)).values()));

        assertThat(copy.waiting()).containsExactly("b", "a");
        assertThat(Stream.generate(copy.urgent()::poll).limit(3)).containsExactly(1, 2, 3);
        assertThat(copy.values()).containsExactly(9, 8);
    }

    @Test
    void anObjectHoldsTheValuesOfARowAndCollectionsOfThem() {
        Map<String, Object> row = new LinkedHashMap<>();
        Stream.of(
                        null,
                        "text",
                        true,
                        (byte) 1,
                        (short) 1,
                        1,
                        1L,
                        1f,
                        1d,
                        '1',
                        BigInteger.ONE,
                        new BigDecimal("1.0"),
                        new UUID(1, 1),
                        Instant.EPOCH,
                        ZoneId.of("Europe/Oslo"),
                        ZoneOffset.UTC,
                        DayOfWeek.FRIDAY,
                        new Date(1),
                        new java.sql.Date(1),
                        new Time(1),
                        timestamp(1, 7),
                        URI.create("a:b"),
                        List.of(Set.of(1), Map.of("deep", List.of())))
                .forEach(value -> row.put("column" + row.size(), value));
        Map<String, Object> copy = copy(Codecs.ofMap(Codecs.STRING, Codecs.ofClass(Object.class)), row);
        Function<Object, Object> dateClass = value -> value instanceof Date ? value.getClass() : "";

        assertThat(copy).containsExactlyEntriesOf(row);
        assertThat(copy.values().stream().map(dateClass))
                .containsExactlyElementsOf(row.values().stream().map(dateClass).toList());
        assertComesBack(Object[].class, new Object[] {
            new byte[] {1}, new String[] {null}, new Object[] {new int[] {1}, new double[0]}
        });
    }

    private static Customer customer(Random random) {
        long millis = random.nextInt(-1, 2) * 1000L;
        return new Customer(
                random.nextInt(5) == 0 ? null : Sample.string(random),
                random.nextInt(5) == 0 ? null : random.nextInt(-1, 2),
                random.nextBoolean() ? new Date(millis) : timestamp(millis, random.nextInt(2)));
    }

    @Test
    void namedFieldsOrderAndHashAPlainClass() {
        Comparator<Customer> oracle = comparing((Customer each) -> each.joined.toInstant(), reverseOrder())
                .thenComparing(each -> each.visits, nullsLast(reverseOrder()))
                .thenComparing(each -> each.name, nullsLast(Sample.BY_CODE_POINT));
        Codec<Customer> codec = Codecs.ofClass(Customer.class, "-joined", "-visits", "name");

        new Sample<>("customers", codec, ClassCodecTest::customer, oracle).assertOrder(150);
        assertThat(codec.hash(new Customer("a", 1, new Date(1000))))
                .isEqualTo(codec.hash(new Customer("a", 1, new Timestamp(1000))))
                .isNotEqualTo(codec.hash(new Customer("a", 2, new Date(1000))));
    }

    @Test
    void aRecursiveTypeIsOrderedAndHashedByItsNamedFieldsAlone() {
        record Link(int rank, Link next) {}
        Codec<Link> codec = Codecs.ofClass(Link.class, "-rank");
        Link alone = new Link(1, null);

        assertThat(Wire.compare(codec.reversed(), alone, new Link(2, alone))).isNegative();
        assertThat(codec.hash(new Link(1, alone))).isEqualTo(codec.hash(alone));
    }

    /** Files keep these bytes and this text, so they never change. They follow docs/formats.md. */
    @Test
    void theBytesAndTheDescriptionAreThoseOfTheFormat() {
        record Stored(Integer count, Shape shape, Shape none, Date day, Collection<Object> any, Stored next) {}
        Codec<Stored> codec = Codecs.ofClass(Stored.class);
        List<Object> any = List.of("a", 1L, new Time(2), Set.of(), new double[0]);

        assertThat(Wire.encode(codec, new Stored(1, new Circle(2), null, timestamp(0, 5), any, null)))
                .isEqualTo(Wire.hex("0000000001" + "000100000002" + "ff" + "00030005" + "000005" + "00000161"
                        + "00050000000000000001" + "001d0202" + "002200" + "002800" + "ff"));
        assertThat(KnownLayout.describe(codec))
                .isEqualTo(
                        "{0=record(count:INT?,shape:1=oneOf(Square:record(side:INT),Circle:record(radius:INT))?,none:@1?,"
                                + "day:Date?,any:oneOf(List:List<Object?>,Set:Set<Object?>)?,next:@0?)}");
    }

    @Test
    void aClassIsWalkedOnce() {
        assertThat(Codecs.ofClass(Customer.class)).isSameAs(Codecs.ofClass(Customer.class));
    }

    private sealed interface Shape permits Square, Circle {}

    private record Circle(int radius) implements Shape {}

    private record Square(int side) implements Shape {}

    private static final class Longest implements Comparable<Longest> {
        final String text;

        Longest(String text) {
            this.text = text;
        }

        @Override
        public int compareTo(Longest other) {
            return other.text.length() - text.length();
        }
    }

    @Test
    void withNoNamesAClassSortsByCompareToAndASealedTypeByItsClassesFirst() {
        Codec<Shape> shapes = Codecs.ofClass(Shape.class);

        assertThat(Wire.compare(Codecs.ofClass(Longest.class), new Longest("zz"), new Longest("a")))
                .isNegative();
        assertThat(Wire.compare(shapes, new Square(9), new Circle(1))).isNegative();
        assertThat(Wire.compare(shapes, new Circle(1), new Circle(-1))).isPositive();
    }
}
