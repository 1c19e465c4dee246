package io.ringsort.codec;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ringsort.codec.internal.types.Nesting;
import io.ringsort.codec.internal.types.Transients;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.SimpleTimeZone;
import java.util.SortedMap;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code ofClass} cannot bring back is refused, with the path of the field and what to do. */
class ClassRefusalsTest {
    private record Holder<T>(List<T> items) {}

    private interface Open {}

    private static final class Page extends ArrayList<String> {
        int total;
    }

    private final class Inner {
        Object outer() {
            return ClassRefusalsTest.this;
        }
    }

    private static final class Packed {
        transient int[] elements;

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeObject(elements);
        }
    }

    private static final class Singleton {
        static final Singleton INSTANCE = new Singleton();

        private Object readResolve() {
            return INSTANCE;
        }
    }

    static Stream<Arguments> types() {
        record A(Holder<Thread> first) {}
        record B(Holder<Open> first) {}
        record C(Holder<Page> first) {}
        record D(Holder<Inner> first) {}
        record E(Holder<Packed> first) {}
        record F(Holder<Singleton> first) {}
        record G(Holder<Supplier<String>> first) {}
        record H(Holder<Class<?>> first) {}
        record I(Holder<Properties> first) {}
        return Stream.of(
                Arguments.of(A.class, "no built-in codec for java.lang.Thread"),
                Arguments.of(B.class, "seal it, or name its classes"),
                Arguments.of(C.class, "inherits fields from java.util.ArrayList"),
                Arguments.of(D.class, "make it a static nested class"),
                Arguments.of(E.class, "its transient fields [elements]"),
                Arguments.of(F.class, "equal only to itself"),
                Arguments.of(G.class, "java.util.function.Supplier<java.lang.String>"),
                Arguments.of(H.class, "java.lang.Class"),
                Arguments.of(I.class, "java.util.Properties"));
    }

    @ParameterizedTest
    @MethodSource("types")
    void whatATypeShowsIsRefusedAtOnce(Class<?> type, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofClass(type))
                .withMessageStartingWith("cannot store " + type.getSimpleName() + ".first.items: ")
                .withMessageContainingAll(reason, "make the field transient", ".with(type, codec)");
    }

    @Test
    void aClassOfAClosedModuleIsRefused() throws ClassNotFoundException {
        Class<?> closed = Class.forName("com.sun.tools.javac.util.Pair");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofClass(closed))
                .withMessageContainingAll("cannot store Pair: ", "open its package to the module io.ringsort.codec");
    }

    @Test
    void mistakesInTheDescriptionAreNamed() {
        record Growing<T>(Growing<List<T>> next) {}
        record Dated(Scored scored, Ranked ranked) {}
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofClass(Growing.class))
                .withMessageContainingAll("Growing.next.next", "more than 64 deep", ".with(type, codec)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofClass(Scored.class, "-score"))
                .withMessageContaining("Scored.score: it is transient");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofClass(Scored.class, "nmae"))
                .withMessageContaining("no field nmae, only [name]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofClass(Dated.class, "ranked"))
                .withMessageContaining("by its component ranked");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codecs.ofClass(String[].class, "length"))
                .withMessageContaining("set a comparator");
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Codecs.classBuilder(Scored.class).subclasses(Node.class).build())
                .withMessageContaining("no field that can hold");
    }

    private static class Node {
        Node next;
        List<Node> children;
        Set<String> set;
        SortedMap<String, Long> sorted;
        Map<String, Object> map;
        Collection<String> collection;
        Queue<String> queue;
        Iterable<?> iterable;
        Date date;
        Locale locale;
        TimeZone zone;
        String text;
    }

    private static final class Special extends Node {
        int extra;
    }

    private static Arguments refused(String path, String reason, Consumer<Node> change) {
        return Arguments.of(path, reason, change);
    }

    static Stream<Arguments> values() {
        List<Object> itself = new ArrayList<>();
        itself.add(itself);
        return Stream.of(
                refused("next", "subclasses(...)", node -> node.next = new Special()),
                refused("next", "subclasses(...)", node -> node.next = new Node() {}),
                refused("next", "cycle", node -> node.next = node),
                refused("children[1].next", "cycle", node -> {
                    node.children = List.of(new Node(), new Node());
                    node.children.get(1).next = node;
                }),
                refused("map[list][0]", "cycle", node -> node.map = Map.of("list", itself)),
                refused("map[owner]", "declare the field's type", node -> node.map = Map.of("owner", new Node())),
                refused("map", "its keys' identity", node -> node.map = new IdentityHashMap<>()),
                refused("set", "its comparator", node -> node.set = new TreeSet<>(String.CASE_INSENSITIVE_ORDER)),
                refused("sorted", "its comparator", node -> node.sorted = new TreeMap<String, Long>().descendingMap()),
                refused(
                        "set",
                        "its comparator",
                        node -> node.set = Collections.unmodifiableSet(new TreeSet<>(String.CASE_INSENSITIVE_ORDER))),
                refused(
                        "map",
                        "its comparator",
                        node -> node.map = Collections.unmodifiableMap(
                                Collections.synchronizedMap(new TreeMap<>(String.CASE_INSENSITIVE_ORDER)))),
                refused("set", "equal to each other", node -> {
                    node.set = Collections.newSetFromMap(new IdentityHashMap<>());
                    node.set.addAll(List.of("a", new String("a")));
                }),
                refused(
                        "map[ids]",
                        "copy it into an Object[] or a list",
                        node -> node.map = Map.of("ids", new Integer[] {1})),
                refused(
                        "map[settings]",
                        "its defaults",
                        node -> node.map = Map.of("settings", new Properties(System.getProperties()))),
                refused("map[lock]", "transient", node -> node.map = Map.of("lock", new Object())),
                refused("collection", "its field total", node -> node.collection = new Page()),
                refused("queue", "its priorities", node -> node.queue = new PriorityQueue<>()),
                refused("iterable", "copy it into a list", node -> node.iterable = List.of()::iterator),
                refused("date", "come back as a java.util.Date", node -> node.date = new Date() {}),
                refused("locale", "not come back equal", node -> node.locale = new Locale("en_US")),
                refused("zone", "not come back equal", node -> node.zone = new SimpleTimeZone(1, "UTC")),
                refused("text", "half a surrogate pair", node -> node.text = "\ud800"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void whatOnlyAValueShowsIsRefusedWhenItIsWritten(String path, String reason, Consumer<Node> change) {
        Codec<Node> codec = Codecs.ofClass(Node.class);
        Node node = new Node();
        change.accept(node);

        assertThatExceptionOfType(CodecException.class)
                .isThrownBy(() -> Wire.encode(codec, node))
                .withMessageStartingWith("cannot store Node." + path + ": ")
                .withMessageContaining(reason);
    }

    @Test
    void anObjectThatOccursTwiceIsNoCycleAndAnAnonymousMapIsAMap() {
        Codec<Node> codec = Codecs.ofClass(Node.class);
        Node node = new Node();
        node.next = new Node();
        node.children = List.of(node.next, node.next);
        node.map = new HashMap<>(Map.of("a", 1)) {};

        Node copy = Wire.decode(codec, Wire.encode(codec, node));
        assertThat(copy.children).hasSize(2);
        assertThat(copy.map).isEqualTo(node.map);
    }

    @Test
    void aChainThatIsTooLongIsRefusedAndTheCodecGoesOn() {
        record Link(Link next) {}
        Codec<Link> codec = Codecs.ofClass(Link.class);
        Link longest = Stream.iterate(new Link(null), Link::new)
                .skip(Nesting.MAX_DEPTH - 1)
                .findFirst()
                .orElseThrow();

        assertThatExceptionOfType(CodecException.class)
                .isThrownBy(() -> Wire.encode(codec, new Link(longest)))
                .withMessageContainingAll("Link.next.next", "more than " + Nesting.MAX_DEPTH + " deep");
        assertThatExceptionOfType(CodecException.class)
                .isThrownBy(() -> Wire.decode(codec, new byte[100_000]))
                .withMessageContaining("deep");
        assertThat(Wire.encode(codec, longest)).hasSize(Nesting.MAX_DEPTH);
    }

    private static final class Scored {
        String name;
        transient int score = 1;
    }

    private static final class Ranked implements Comparable<Ranked> {
        transient int rank;

        @Override
        public int compareTo(Ranked other) {
            return rank - other.rank;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Ranked ranked && rank == ranked.rank;
        }

        @Override
        public int hashCode() {
            return rank;
        }
    }

    @Test
    void aTransientFieldThatEqualsReadsIsRefused() {
        record Team(Ranked captain) {}
        Codec<Team> codec = Codecs.ofClass(Team.class);
        Team team = new Team(new Ranked());
        assertThat(Wire.decode(codec, Wire.encode(codec, team))).isEqualTo(team);

        team.captain().rank = 2;
        assertThatExceptionOfType(CodecException.class)
                .isThrownBy(() -> Wire.encode(codec, team))
                .withMessageContainingAll("Team.captain: its equals reads a transient field", "rank");
    }

    private static final class Seeded implements Comparable<Seeded> {
        transient int seed;

        @Override
        public int compareTo(Seeded other) {
            return seed - other.seed;
        }
    }

    @Test
    void aTransientFieldThatASortedSetReadsIsRefused() {
        record Draw(TreeSet<Seeded> players) {}
        Draw draw = new Draw(new TreeSet<>(List.of(new Seeded())));
        draw.players().first().seed = 1;

        assertThatExceptionOfType(CodecException.class)
                .isThrownBy(() -> Wire.encode(Codecs.ofClass(Draw.class), draw))
                .withMessageContainingAll("Draw.players[0]: the order reads a transient field", "seed");
    }

    @Test
    void aTransientFieldIsRefusedOnlyIfTheOrderReadsIt() {
        record Team(Scored captain) {}
        Codec<List<Team>> codec = Codecs.ofList(Codecs.ofClass(Team.class));
        List<Team> teams = List.of(new Team(new Scored()));
        teams.get(0).captain().score = 0;
        Comparator<List<Team>> byScore = comparing(list -> list.get(0).captain().score);
        Comparator<List<Team>> byNullName = comparing(list -> list.get(0).captain().name);
        Comparator<List<Team>> neverTies = (left, right) -> left.size() < right.size() ? -1 : 1;

        for (var order : List.of(byScore, byScore.thenComparing(byNullName), byScore.thenComparing(neverTies))) {
            assertThatExceptionOfType(CodecException.class)
                    .isThrownBy(
                            () -> Wire.encode(Transients.guard(codec, RawComparators.decoding(codec, order)), teams))
                    .withMessageContainingAll("the order reads a transient field", "Team.captain.score");
        }
        for (var order : List.of(byNullName, neverTies)) {
            assertThat(Wire.encode(Transients.guard(codec, RawComparators.decoding(codec, order)), teams))
                    .isEqualTo(Wire.encode(codec, teams));
        }
    }

    private static final class Hashed {
        final String name;
        final transient int hash;

        Hashed(String name) {
            this.name = name;
            hash = name.hashCode();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Hashed hashed && name.equals(hashed.name);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private static final class LazilyHashed {
        String name = "a";
        transient int hash;

        @Override
        public boolean equals(Object other) {
            return other instanceof LazilyHashed hashed && name.equals(hashed.name);
        }

        @Override
        public int hashCode() {
            if (hash == 0) {
                hash = name.hashCode();
            }
            return hash;
        }
    }

    @Test
    void aTransientHashIsRefusedUnlessItIsComputedAgain() {
        record Index(Set<Hashed> eager, Set<LazilyHashed> lazy) {}
        Codec<Index> codec = Codecs.ofClass(Index.class);
        Index lazy = new Index(null, Set.of(new LazilyHashed()));

        assertThat(Wire.decode(codec, Wire.encode(codec, lazy))).isEqualTo(lazy);
        assertThatExceptionOfType(CodecException.class)
                .isThrownBy(() -> Wire.encode(codec, new Index(Set.of(new Hashed("a")), null)))
                .withMessageContainingAll("Index.eager[0]: its hashCode reads a transient field", "hash;");
    }

    private static final class Branch implements Comparable<Branch> {
        final TreeSet<Branch> children = new TreeSet<>();
        transient int rank;

        @Override
        public int compareTo(Branch other) {
            return rank - other.rank;
        }
    }

    @Test
    void aTransientFieldThatASortedSetInItsOwnClassReadsIsRefused() {
        Branch root = new Branch();
        root.children.add(new Branch());
        root.children.first().rank = 1;

        assertThatExceptionOfType(CodecException.class)
                .isThrownBy(() -> Wire.encode(Codecs.ofClass(Branch.class), root))
                .withMessageContainingAll("Branch.children[0]: the order reads a transient field", "rank");
    }

    /** Its order tells apart what its {@code equals} does not. */
    private record Version(int id, int revision) implements Comparable<Version> {
        @Override
        public int compareTo(Version other) {
            return revision - other.revision;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Version version && id == version.id;
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    @Test
    void aSortedSetOfEqualElementsIsRefusedUnlessItComesBackSorted() {
        record History(TreeSet<Version> sorted, Set<Version> set, Map<Version, Long> map) {}
        Codec<History> codec = Codecs.ofClass(History.class);
        TreeMap<Version, Long> map = new TreeMap<>();
        map.put(new Version(1, 1), 1L);
        map.put(new Version(1, 2), 2L);
        TreeSet<Version> set = new TreeSet<>(map.keySet());

        assertThat(Wire.decode(codec, Wire.encode(codec, new History(set, null, null)))
                        .sorted())
                .hasSize(2);
        for (History history : List.of(new History(null, set, null), new History(null, null, map))) {
            assertThatExceptionOfType(CodecException.class)
                    .isThrownBy(() -> Wire.encode(codec, history))
                    .withMessageContaining("equal to each other");
        }
    }
}
