package io.ringsort.examples;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Duration;
import io.ringsort.KeySorter;
import io.ringsort.Sorter;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The examples of docs/types.md. */
class TypesTest {
    private static <T> List<T> sorted(KeySorter.Builder<T> builder, Stream<? extends T> input) {
        try (Stream<T> sorted = builder.sort(input)) {
            return sorted.toList();
        }
    }

    sealed interface Event {
        long time();
    }

    record Click(long time, String page) implements Event {}

    record Refund(long time, BigDecimal amount) implements Event {}

    @Test
    void sortsASealedType() {
        KeySorter.Builder<Event> byTime = Sorter.of(Event.class).sortComparator(comparing(Event::time));

        assertThat(sorted(byTime, Stream.of(new Click(2, "/"), new Refund(1, null))))
                .containsExactly(new Refund(1, null), new Click(2, "/"));
    }

    @Test
    void sortsProtobufMessages() {
        Codec<Duration> messages = Codecs.ofBytes(Duration.class, Duration::toByteArray, Duration::parseFrom);
        KeySorter.Builder<Duration> shortestFirst = Sorter.of(messages).sortComparator(comparing(Duration::getSeconds));

        Duration minute = Duration.newBuilder().setSeconds(60).build();
        assertThat(sorted(shortestFirst, Stream.of(minute, Duration.getDefaultInstance())))
                .containsExactly(Duration.getDefaultInstance(), minute);
    }

    @Test
    void sortsAJdbcResult() throws SQLException {
        List<Map<String, Object>> report = new ArrayList<>();
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
                ResultSet result = database.createStatement().executeQuery("""
                        select * from values (timestamp '2026-03-01 10:00:00.000002', 2.50, null, date '2026-01-01'),
                            (timestamp '2026-03-01 10:00:00.000001', 1.00, 'x', null) t(paid, amount, note, due)""")) {
            Codec<Map<String, Object>> rows = Codecs.ofMap(Codecs.STRING, Codecs.ofClass(Object.class));
            Comparator<Map<String, Object>> order = comparing(row -> (Timestamp) row.get("PAID"));
            try (KeySorter<Map<String, Object>> sorter =
                    Sorter.of(rows).sortComparator(order).open()) {
                ResultSetMetaData columns = result.getMetaData();
                while (result.next()) {
                    Map<String, Object> row = new LinkedHashMap<>();
                    for (int i = 1; i <= columns.getColumnCount(); i++) {
                        row.put(columns.getColumnLabel(i), result.getObject(i));
                    }
                    sorter.add(row);
                }
                sorter.sorted().forEach(report::add);
            }
        }

        assertThat(report)
                .map(String::valueOf)
                .containsExactly(
                        "{PAID=2026-03-01 10:00:00.000001, AMOUNT=1.00, NOTE=x, DUE=null}",
                        "{PAID=2026-03-01 10:00:00.000002, AMOUNT=2.50, NOTE=null, DUE=2026-01-01}");
    }

    interface Action {}

    record Allow() implements Action {}

    record Redirect(String to) implements Action {}

    record Rule(int rank, Pattern path, Action action) {}

    @Test
    void takesSubclassesAndCodecs() {
        Codec<Pattern> patterns = Codecs.of(
                Pattern.class,
                (pattern, out) -> out.writeString(pattern.pattern()),
                in -> Pattern.compile(in.readString()));
        Codec<Rule> rules = Codecs.classBuilder(Rule.class)
                .subclasses(Allow.class, Redirect.class)
                .with(Pattern.class, patterns)
                .orderBy("-rank")
                .build();

        Stream<Rule> input =
                Stream.of(new Rule(1, null, new Allow()), new Rule(2, Pattern.compile("a+"), new Redirect("b")));
        assertThat(sorted(Sorter.of(rules), input))
                .map(String::valueOf)
                .containsExactly(
                        "Rule[rank=2, path=a+, action=Redirect[to=b]]", "Rule[rank=1, path=null, action=Allow[]]");
    }
}
