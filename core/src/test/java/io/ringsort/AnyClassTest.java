package io.ringsort;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.Duration;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plain classes, and objects with a serializer of their own, in sorts and jobs. */
@ExtendWith(LeakCheck.class)
class AnyClassTest {
    private static final SortSettings SPILLING =
            SortSettings.defaults().sortMb(1).spillPercent(0.1);

    @TempDir
    Path dir;

    private static final class Player implements Comparable<Player> {
        private final String name;
        private final Integer level;
        private final Date joined;
        private final transient int score;
        private transient String upperCase;

        Player(String name, Integer level, Date joined, int score) {
            this.name = name;
            this.level = level;
            this.joined = joined;
            this.score = score;
        }

        String upperCase() {
            upperCase = upperCase == null ? name.toUpperCase(Locale.ROOT) : upperCase;
            return upperCase;
        }

        @Override
        public int compareTo(Player other) {
            return Integer.compare(score, other.score);
        }

        @Override
        public String toString() {
            return name + " " + level + " " + joined.getClass() + joined.getTime();
        }
    }

    private static <T> List<T> sorted(KeySorter.Builder<T> builder, List<T> input) {
        try (Stream<T> sorted = builder.settings(SPILLING).sort(input.stream())) {
            return sorted.toList();
        }
    }

    @Test
    void beansSortAsInAListThoughTheOrderReadsATransientCache() {
        Random random = new Random(1);
        List<Player> players = Stream.generate(() -> new Player(
                        "p" + random.nextInt(50),
                        random.nextBoolean() ? null : random.nextInt(3),
                        random.nextBoolean() ? new Date(random.nextInt(9)) : new Timestamp(random.nextInt(9)),
                        random.nextInt()))
                .limit(10_000)
                .toList();
        Comparator<Player> order = comparing(Player::upperCase)
                .thenComparing(player -> player.level, nullsFirst(naturalOrder()))
                .thenComparing(player -> player.joined.getTime(), reverseOrder());

        assertThat(sorted(Sorter.of(Player.class).sortComparator(order), players))
                .hasToString(players.stream().sorted(order).toList().toString());
    }

    static Stream<KeySorter.Builder<Player>> ordersThatReadTheScore() {
        Codec<Player> codec = Codecs.ofClass(Player.class);
        return Stream.of(
                Sorter.of(Player.class),
                Sorter.of(codec.reversed()),
                Sorter.of(codec).sortComparator(comparing(Player::upperCase).thenComparingInt(player -> player.score)),
                Sorter.of(codec)
                        .sortComparator((left, right) -> left.score - right.score)
                        .limit(5),
                Sorter.of(codec).sortComparator(comparing(Player::upperCase)).groupBy(player -> player.score),
                Sorter.of(codec)
                        .rawSortComparator(RawComparators.bySortKey(codec, (player, out) -> out.write(player.score))));
    }

    @ParameterizedTest
    @MethodSource("ordersThatReadTheScore")
    void aTransientFieldThatTheOrderReadsIsRefusedAndTheSortGoesOn(KeySorter.Builder<Player> builder) {
        Player scored = new Player("a", 1, new Date(0), 7);
        try (var sorter = builder.open()) {
            assertThatThrownBy(() -> sorter.add(scored))
                    .isInstanceOf(CodecException.class)
                    .hasMessageContainingAll("the order reads a transient field", "Player.score");
            sorter.add(new Player("b", 1, new Date(0), 0));
            assertThat(sorter.sorted()).extracting(player -> player.name).containsExactly("b");
        }
        assertThatThrownBy(() -> builder.merge(List.of(List.of(scored))).toList())
                .hasMessageContaining("Player.score");
    }

    /** Comparing an object with its copy reads every key, though no two records tie. */
    @Test
    void theCheckOfTransientFieldsPassesOverALaterKeyThatThrowsAnError() {
        Comparator<Player> order = comparing((Player player) -> player.name).thenComparingInt(player -> {
            throw new AssertionError("no key");
        });
        Stream<Player> players = Stream.of("b", "a").map(name -> new Player(name, 1, new Date(0), 0));

        try (Stream<Player> sorted =
                Sorter.of(Player.class).sortComparator(order).sort(players)) {
            assertThat(sorted.map(player -> player.name)).containsExactly("a", "b");
        }
    }

    @Test
    void aJobRefusesThatFieldToo() throws IOException {
        Path input = Files.writeString(dir.resolve("in"), "a\n");
        Job job = Job.reading(TextInput.of(input.toString()))
                .map(
                        Codecs.ofClass(Player.class),
                        Codecs.INT,
                        (offset, line, out) -> out.emit(new Player("a", 1, new Date(0), 7), 1))
                .sortComparator(comparingInt(player -> player.score))
                .reduce(Reducer.identity())
                .writing(TextOutput.to(dir.resolve("out").toString()));

        assertThatThrownBy(() -> LocalRunner.run(job)).hasStackTraceContaining("Player.score");
    }

    @Test
    void protobufMessagesSpillAndComeBack() {
        Random random = new Random(2);
        List<Duration> input = Stream.generate(() -> Duration.newBuilder()
                        .setSeconds(random.nextInt(-9, 9)) // zeros are a message of no bytes
                        .setNanos(random.nextInt(2))
                        .build())
                .limit(10_000)
                .toList();
        Comparator<Duration> order = comparing(Duration::getSeconds);
        Codec<Duration> codec = Codecs.ofBytes(Duration.class, Duration::toByteArray, Duration::parseFrom);
        record Timed(Duration took, String name) {}
        Codec<Timed> holder =
                Codecs.classBuilder(Timed.class).with(Duration.class, codec).build();
        List<Timed> timed = List.of(new Timed(input.get(0), "a"), new Timed(null, "b"));

        assertThat(sorted(Sorter.of(codec).sortComparator(order), input))
                .isEqualTo(input.stream().sorted(order).toList());
        assertThat(sorted(Sorter.of(holder).sortComparator(comparing(Timed::name)), timed))
                .isEqualTo(timed);
        assertThatThrownBy(() -> Sorter.of(Duration.class)).hasMessageContaining("Codecs.ofBytes");
    }

    @Test
    void jacksonsTreesSpillAndComeBack() {
        ObjectMapper json = new ObjectMapper();
        List<JsonNode> input = IntStream.range(0, 5000)
                .<JsonNode>mapToObj(
                        i -> json.createObjectNode().put("é", i * 7 % 100).put("id", i))
                .toList();
        Comparator<JsonNode> order = comparingInt(node -> node.get("é").asInt());
        Codec<JsonNode> codec = Codecs.ofBytes(JsonNode.class, json::writeValueAsBytes, json::readTree);

        assertThat(sorted(Sorter.of(codec).sortComparator(order), input))
                .isEqualTo(input.stream().sorted(order).toList());
    }

    @Test
    void whatASerializerThrowsOrFailsToReturnIsACodecException() {
        ObjectMapper json = new ObjectMapper();
        Codec<Object> jackson = Codecs.ofBytes(Object.class, json::writeValueAsBytes, bytes -> null);
        Codec<Object> slow = Codecs.ofBytes(
                Object.class,
                value -> {
                    throw new TimeoutException();
                },
                bytes -> bytes);
        Comparator<Object> any = comparingInt(value -> 0);

        assertThatThrownBy(() -> sorted(Sorter.of(jackson).sortComparator(any), List.of(new Object())))
                .isInstanceOf(CodecException.class)
                .hasCauseInstanceOf(JsonProcessingException.class);
        assertThatThrownBy(() -> sorted(Sorter.of(jackson).sortComparator(any), List.of(1)))
                .isInstanceOf(CodecException.class)
                .hasMessageContaining("returned null");
        assertThatThrownBy(() -> sorted(Sorter.of(slow).sortComparator(any), List.of(1)))
                .isInstanceOf(CodecException.class)
                .hasCauseInstanceOf(TimeoutException.class);
    }

    @Test
    void datesAndObjectsNeedNoJavaSql() throws Exception {
        record Row(Date day, Object value) {}
        Path file = dir.resolve("rows");
        try (var sorter = Sorter.of(Codecs.ofClass(Row.class, "day")).open()) {
            sorter.add(new Row(new Date(1), List.of(7L)));
            sorter.add(new Row(new Date(2), new Timestamp(0)));
            sorter.sorted().saveTo(file);
        }

        assertThat(ChildJvm.with("--limit-modules", "jdk.management,jdk.unsupported")
                        .run(WithoutSql.class, file)
                        .lines())
                .containsExactly("[7]", "cannot read a Timestamp without the module java.sql", "[1, 2]");
    }

    static final class WithoutSql {
        private record Row(Date day, Object value) {}

        public static void main(String[] arguments) {
            try {
                RecordFile.open(Path.of(arguments[0]), Row.class).forEach(row -> System.out.println(row.value()));
            } catch (CodecException e) {
                System.out.println(e.getMessage());
            }
            List<Object> values = new ArrayList<>();
            Stream<Row> rows = Stream.of(new Row(new Date(2), 2), new Row(new Date(1), 1));
            try (Stream<Row> sorted =
                    Sorter.of(Row.class).sortComparator(comparing(Row::day)).sort(rows)) {
                sorted.forEach(row -> values.add(row.value()));
            }
            System.out.println(values);
        }
    }
}
