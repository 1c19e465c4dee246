package io.ringsort.table.examples;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.Group;
import io.ringsort.Sorter;
import io.ringsort.codec.Codecs;
import io.ringsort.table.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java of docs/recipes.md, on the data of that page's shell examples. */
class RecipesTest {
    record Order(long id, String customer, LocalDate day, BigDecimal amount) {}

    record Click(String user, long second) {}

    private final List<Order> orders = List.of(
            new Order(1, "bo", LocalDate.of(2026, 3, 2), new BigDecimal("9.50")),
            new Order(2, "al", LocalDate.of(2026, 3, 1), new BigDecimal("120")),
            new Order(3, "bo", LocalDate.of(2026, 3, 5), new BigDecimal("30")));
    private final List<String> report = new ArrayList<>();

    @TempDir
    Path dir;

    private Path ordersCsv;
    private Path out;

    @BeforeEach
    void writeOrders() throws IOException {
        out = dir.resolve("out");
        ordersCsv = Files.writeString(dir.resolve("orders.csv"), """
                id,customer,day,amount
                1,bo,2026-03-02,9.50
                2,al,2026-03-01,120
                3,bo,2026-03-05,30
                """);
    }

    @Test
    void tableIsSortedToAFile() throws IOException {
        Table.csv(ordersCsv).by("day:date").sortTo(out);

        assertThat(Files.readAllLines(out)).map(line -> line.charAt(0)).containsExactly('i', '2', '1', '3');
    }

    @Test
    void linesAreSortedToAFile() throws IOException {
        Path in = Files.writeString(dir.resolve("names.txt"), "bo\nal\nbo\n");

        try (Stream<String> lines = Sorter.of(Codecs.STRING).sort(Files.lines(in))) {
            Files.write(out, (Iterable<String>) lines::iterator);
        }

        assertThat(out).hasContent("al\nbo\nbo");
    }

    @Test
    void largestOrdersAreKept() {
        try (Stream<Order> top = Sorter.of(Order.class)
                .sortComparator(comparing(Order::amount).reversed())
                .limit(2)
                .sort(orders.stream())) {
            top.forEach(order -> report.add("#" + order.id()));
        }

        assertThat(report).containsExactly("#2", "#3");
    }

    @Test
    void latestOrderOfEachCustomerIsKept() {
        try (Stream<Order> latest = Sorter.of(Order.class)
                .groupBy(Order::customer)
                .sortComparator(comparing(Order::day).reversed())
                .distinct()
                .sort(orders.stream())) {
            latest.forEach(order -> report.add("#" + order.id()));
        }

        assertThat(report).containsExactly("#2", "#3");
    }

    @Test
    void amountsAreAddedUpForEachCustomer() {
        var builder = Sorter.of(Codecs.STRING, Codecs.ofClass(BigDecimal.class));
        try (var totals = builder.combine(BigDecimal::add).open()) {
            orders.forEach(order -> totals.add(order.customer(), order.amount()));
            totals.sorted().forEach((customer, total) -> report.add(customer + " " + total));
        }

        assertThat(report).containsExactly("al 120", "bo 39.50");
    }

    @Test
    void aLongPauseStartsANewVisit() {
        List<Click> clicks =
                List.of(new Click("bo", 5000), new Click("al", 70), new Click("bo", 100), new Click("bo", 160));

        var byUser = Sorter.of(Click.class).groupBy(Click::user);
        try (var sorter = byUser.sortComparator(comparingLong(Click::second)).open()) {
            clicks.forEach(sorter::add);
            for (Group<Click, Click> user : sorter.sorted().groups()) {
                int visit = 1;
                long previous = user.key().second();
                for (Click click : user) {
                    if (click.second() - previous > 1800) {
                        visit++;
                    }
                    previous = click.second();
                    report.add(click.user() + "," + click.second() + "," + visit);
                }
            }
        }

        assertThat(report).containsExactly("al,70,1", "bo,100,1", "bo,160,1", "bo,5000,2");
    }

    @Test
    void duplicatesAreDropped() {
        List<String> names = List.of("bo", "al", "bo");

        try (Stream<String> once = Sorter.of(Codecs.STRING).distinct().sort(names.stream())) {
            once.forEach(report::add);
        }

        assertThat(report).containsExactly("al", "bo");
    }

    @Test
    void duplicatesAreListed() {
        List<String> names = List.of("bo", "al", "bo");

        try (var counts =
                Sorter.of(Codecs.STRING, Codecs.LONG).combine(Long::sum).open()) {
            names.forEach(name -> counts.add(name, 1L));
            counts.sorted().stream().filter(e -> e.getValue() > 1).forEach(e -> report.add(e.getKey()));
        }

        assertThat(report).containsExactly("bo");
    }

    @Test
    void eachOrderGetsItsCustomersCity() {

        Map<String, String> cityOfCustomer = Map.of("bo", "Oslo");

        try (var left = Sorter.of(Codecs.STRING, Codecs.ofClass(Order.class)).open();
                var right = Sorter.of(Codecs.STRING, Codecs.STRING).open()) {
            orders.forEach(order -> left.add(order.customer(), order));
            cityOfCustomer.forEach(right::add);
            try (var rows = left.sorted().leftJoin(right.sorted())) {
                rows.forEach(row -> report.add(row.key() + " " + row.right()));
            }
        }

        assertThat(report).containsExactly("al null", "bo Oslo", "bo Oslo");
    }

    @Test
    void changesBetweenExportsAreListed() throws IOException {
        Path todayCsv = Files.writeString(dir.resolve("today.csv"), """
                id,customer,day,amount
                2,al,2026-03-01,120
                3,bo,2026-03-05,35
                4,cy,2026-03-06,8
                """);

        long changes = Table.csv(ordersCsv).by("id").diff(Table.csv(todayCsv)).writeTo(out);

        assertThat(changes).isEqualTo(3);
        assertThat(Files.readAllLines(out))
                .endsWith(
                        "removed,,1,bo,2026-03-02,9.50",
                        "changed,amount,3,bo,2026-03-05,35",
                        "added,,4,cy,2026-03-06,8");
    }
}
