package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.SortOrder;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.TextInput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupByTest extends JobFixture {
    record Sale(int day, BigDecimal price, int number) {}

    private static final Comparator<Sale> LATEST_FIRST =
            Comparator.comparing(Sale::day).reversed();
    private static final Random RANDOM = new Random(45);

    /** Equal prices come in several scales, and so with several hash codes. */
    private static final List<Sale> SALES = IntStream.range(0, 30_000)
            .mapToObj(i -> new Sale(
                    RANDOM.nextInt(-5, 5),
                    i % 97 == 0
                            ? null
                            : BigDecimal.valueOf(RANDOM.nextInt(-300, 300)).setScale(i % 3),
                    i))
            .toList();

    private Job.Mapped<Sale, Integer> sales() throws IOException {
        return Job.reading(TextInput.of(write(
                        "in",
                        text(SALES.stream().map(sale -> "" + sale.number()).toList()))))
                .map(Codecs.ofRecord(Sale.class, "-day"), Codecs.INT, (at, line, out) -> {
                    Sale sale = SALES.get(Integer.parseInt(line.toString()));
                    out.emit(sale, sale.number());
                });
    }

    private Job listing(Job.Mapped<Sale, Integer> sales) {
        return sales.reduce((first, numbers, out) ->
                        out.emit(Nothing.NOTHING, numbers.stream().toList()))
                .reducers(4)
                .writing(out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"codec", "sort order", "comparator", "raw comparator", "total order"})
    void eachValueIsOneGroupInTheJobsOrder(String order) throws IOException {
        Job.Mapped<Sale, Integer> grouped = sales().groupBy(Sale::price);
        run(listing(
                switch (order) {
                    case "sort order" -> grouped.sortComparator(SortOrder.byDescending(Sale::day));
                    case "comparator" -> grouped.sortComparator(LATEST_FIRST);
                    case "raw comparator" ->
                        grouped.rawSortComparator(
                                (left, right) -> RawComparators.decoding(Codecs.INT, Comparator.naturalOrder())
                                        .compare(right, left));
                    case "total order" -> grouped.totalOrder();
                    default -> grouped;
                }));

        Map<BigDecimal, List<Integer>> expected = new TreeMap<>(Comparator.nullsLast(Comparator.naturalOrder()));
        SALES.stream()
                .sorted(LATEST_FIRST)
                .forEach(sale -> expected.computeIfAbsent(sale.price(), price -> new ArrayList<>())
                        .add(sale.number()));
        assertThat(lines("out").stream()
                        .sorted()
                        .toList()
                        .equals(expected.values().stream()
                                .map(List::toString)
                                .sorted()
                                .toList()))
                .isTrue();
        for (int part = 0; part < 4; part++) {
            assertThat(read("out/part-r-0000" + part).lines().count()).isGreaterThan(100);
        }
    }

    @Test
    void valueThatCannotBeEncodedFailsTheJob() throws IOException {
        Job job = listing(sales().groupBy(sale -> List.of(sale.day())));

        assertThatThrownBy(() -> run(job))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("groupBy cannot take a java.util.");
    }
}
