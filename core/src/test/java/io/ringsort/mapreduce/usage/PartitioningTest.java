package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.SortOrder;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.text.Collator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A group always reaches one reducer, or the job says why it cannot. */
class PartitioningTest extends JobFixture {
    record Sale(String shop, int item) {}

    /** Its order ignores the item, and its codec's hash does not. */
    record ByShop(String shop, int item) implements Comparable<ByShop> {
        @Override
        public int compareTo(ByShop other) {
            return shop.compareTo(other.shop);
        }
    }

    private static final Codec<Sale> SALES = Codecs.ofRecord(Sale.class);
    private static final Codec<ByShop> BY_SHOP = Codecs.ofRecord(ByShop.class);
    private static final Comparator<Sale> OPAQUE = (left, right) -> left.shop().compareTo(right.shop());

    /** Each line is a shop, a space and an item. */
    private <K> Job.Mapped<K, String> keys(Codec<K> codec, BiFunction<String, Integer, K> key, List<String> lines)
            throws IOException {
        return Job.reading(TextInput.of(write("in", text(lines))).asKeyValues(" "))
                .map(
                        codec,
                        Codecs.STRING,
                        (shop, item, out) -> out.emit(
                                key.apply(shop.toString(), Integer.valueOf(item.toString())), shop.toString()));
    }

    private Job.Mapped<Sale, String> sales(List<String> lines) throws IOException {
        return keys(SALES, Sale::new, lines);
    }

    private <K> Job counting(Job.Mapped<K, String> mapped, int reducers, String output) {
        return mapped.reduce((key, shops, out) -> {
                    List<String> all = shops.stream().toList();
                    out.emit(all.get(0), all.size());
                })
                .reducers(reducers)
                .writing(TextOutput.to(path(output)));
    }

    private static List<String> grid(int shops, int items) {
        return IntStream.range(0, shops * items)
                .mapToObj(n -> "s" + n % shops + " " + n / shops)
                .toList();
    }

    private static List<String> countsOfGrid(int shops, int items) {
        return IntStream.range(0, shops).mapToObj(n -> "s" + n + "\t" + items).toList();
    }

    static Stream<UnaryOperator<Job.Mapped<Sale, String>>> ordersWithSortKeys() {
        return Stream.of(
                job -> job.sortComparator(SortOrder.by(Sale::shop)),
                job -> job.sortComparator(SortOrder.byDescending(Sale::shop))
                        .combine((left, right) -> left + "," + right),
                job -> job.groupingComparator(SortOrder.by(Sale::shop)),
                job -> job.sortComparator(OPAQUE).groupingComparator(SortOrder.by(Sale::shop)),
                job -> job.sortComparator(SortOrder.by(Sale::shop).thenBy(sale -> ByteBuffer.allocate(0))),
                job -> job.sortComparator(Comparator.comparing(Sale::shop).reversed()),
                job -> job.sortComparator(Comparator.comparing(Sale::shop).thenComparing(OPAQUE)),
                job -> job.groupingComparator(Comparator.comparing(
                        (Sale sale) ->
                                sale.item() % 2 == 0 ? sale.shop() : sale.shop().toUpperCase(Locale.ROOT),
                        String.CASE_INSENSITIVE_ORDER)),
                job -> job.groupingComparator(SortOrder.by(Sale::shop)).groupBy(Sale::toString),
                job -> job.rawSortComparator(RawComparators.TEXT.reversed()),
                job -> job.rawGroupingComparator(RawComparators.TEXT),
                job -> job.rawGroupingComparator(
                        Codecs.ofRecord(Sale.class, "shop").comparator()),
                job -> job.rawSortComparator(RawComparators.decoding(BY_SHOP, SortOrder.by(ByShop::shop))),
                job -> job.rawSortComparator(
                        RawComparators.bySortKey(SALES, (sale, out) -> out.writeString(sale.shop()))));
    }

    @ParameterizedTest
    @MethodSource("ordersWithSortKeys")
    void anOrderWithSortKeysPartitionsByThem(UnaryOperator<Job.Mapped<Sale, String>> order) throws IOException {
        run(order.apply(sales(grid(60, 7)))
                .reduce((first, shops, out) -> out.emit(
                        first.shop(),
                        shops.stream()
                                .mapToInt(folded -> folded.split(",").length)
                                .sum()))
                .reducers(3)
                .writing(out()));

        assertThat(lines("out")).containsExactlyInAnyOrderElementsOf(countsOfGrid(60, 7));
        for (int part = 0; part < 3; part++) {
            assertThat(read("out/part-r-0000" + part).lines().count()).isGreaterThan(10);
        }
    }

    /** Neither its bytes nor the lack of them would bring it together with all that it may equal. */
    @Test
    void aKeyThatOverridesItsSuperclasssCompareToNeedsRanges() throws IOException {
        class Amount extends BigDecimal {
            private static final long serialVersionUID = 1;

            Amount(String digits) {
                super(digits);
            }

            @Override
            public int compareTo(BigDecimal other) {
                return subtract(other).signum();
            }
        }
        Job.Mapped<Sale, String> mapped = sales(grid(20, 4)).sortComparator(Comparator.comparing((Sale sale) -> {
            String digits = sale.shop().substring(1);
            return sale.item() % 2 == 0 ? new BigDecimal(digits) : new Amount(digits);
        }));

        assertThatThrownBy(() -> run(counting(mapped, 3, "hashed")))
                .hasMessageContainingAll("Amount overrides compareTo", "totalOrder()");
        run(counting(mapped.totalOrder(), 3, "out"));
        assertThat(lines("out")).containsExactlyElementsOf(countsOfGrid(20, 4));
    }

    @Test
    void textKeysThatAnOrderTiesMeetToo() throws IOException {
        run(words(write("in", "a b A B c C a"))
                .combine(Long::sum)
                .sortComparator(SortOrder.by(word -> word.toString().toLowerCase(Locale.ROOT)))
                .reduce(Reducer.folding(Long::sum))
                .reducers(3)
                .writing(out()));

        assertThat(lines("out")).containsExactlyInAnyOrder("a\t3", "b\t2", "c\t2");
    }

    static Stream<UnaryOperator<Job.Mapped<Sale, String>>> ordersWithoutSortKeys() {
        RawComparator raw = RawComparators.decoding(SALES, OPAQUE)::compare;
        return Stream.of(
                job -> job.sortComparator(OPAQUE),
                job -> job.groupingComparator(OPAQUE),
                job -> job.sortComparator(Comparator.nullsFirst(OPAQUE).thenComparing(Sale::shop)),
                job -> job.sortComparator(Comparator.comparing(Sale::shop, Collator.getInstance(Locale.ROOT))),
                job -> job.rawSortComparator(raw.reversed()),
                job -> job.rawGroupingComparator(raw));
    }

    @ParameterizedTest
    @MethodSource("ordersWithoutSortKeys")
    void anOrderWithoutSortKeysIsRefusedUntilItsGroupsAreSafe(UnaryOperator<Job.Mapped<Sale, String>> order)
            throws IOException {
        Job.Mapped<Sale, String> ordered = order.apply(sales(grid(9, 4)));

        assertThatThrownBy(() -> LocalRunner.submit(counting(ordered, 2, "out")))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("groupBy", "totalOrder", "partitioner");
        assertThat(names("")).containsExactly("in");

        run(counting(ordered, 1, "one"));
        run(counting(ordered.totalOrder(), 2, "ranges"));
        run(counting(ordered.partitioner(Partitioner.byHashOf(Codecs.STRING, Sale::shop)), 2, "own"));
        for (String output : List.of("one", "ranges", "own")) {
            assertThat(lines(output)).containsExactlyInAnyOrderElementsOf(countsOfGrid(9, 4));
        }
    }

    /** Its {@code compareTo} ignores the item. */
    static final class Stock implements Comparable<Stock> {
        final String shop;
        final int item;

        Stock(String shop, int item) {
            this.shop = shop;
            this.item = item;
        }

        @Override
        public int compareTo(Stock other) {
            return shop.compareTo(other.shop);
        }
    }

    @Test
    void theCompareToOfAPlainClassIsNotTrustedToAgreeWithItsCodecsHash() throws IOException {
        Job job = counting(
                keys(Codecs.ofClass(Stock.class, "item"), Stock::new, grid(9, 4))
                        .sortComparator(Comparator.naturalOrder()),
                3,
                "out");

        assertThatThrownBy(() -> run(job)).hasStackTraceContaining("have different hashes");
    }

    @Test
    void theOrderOfTheCallsDoesNotMatter() throws IOException {
        Partitioner<Sale, String> last = (sale, shop, reducers) -> reducers - 1;
        Job.Mapped<Sale, String> sales = sales(grid(9, 4));

        run(counting(sales.partitioner(last).groupBy(Sale::shop), 3, "before"));
        run(counting(sales.groupBy(Sale::shop).partitioner(last), 3, "after"));

        assertThat(read("before/part-r-00002")).isEqualTo(text(countsOfGrid(9, 4)));
        assertThat(read("after/part-r-00002")).isEqualTo(text(countsOfGrid(9, 4)));
        assertThatThrownBy(sales.partitioner(last)::totalOrder).hasMessageContaining("keep one of the two");
        assertThatThrownBy(() -> sales.totalOrder().partitioner(last)).hasMessageContaining("keep one of the two");
    }

    @Test
    void aKeysOwnOrdersKeepItsCodecsHash() throws IOException {
        RawComparator users = RawComparators.TEXT::compare;
        Codec<String> reordered = Codecs.STRING.orderedBy(users);
        BiFunction<String, Integer, String> shop = (name, item) -> name;
        List<String> lines = grid(30, 1);

        assertHashed(Codecs.STRING, shop, keys(Codecs.STRING, shop, lines).sortComparator(Comparator.naturalOrder()));
        assertHashed(Codecs.STRING, shop, keys(Codecs.STRING, shop, lines).sortComparator(Comparator.reverseOrder()));
        assertHashed(
                Codecs.STRING,
                shop,
                keys(Codecs.STRING, shop, lines).rawSortComparator(RawComparators.TEXT.reversed()));
        assertHashed(reordered, shop, keys(reordered, shop, lines).rawSortComparator(users.reversed()));
        assertHashed(
                SALES,
                Sale::new,
                sales(lines).rawSortComparator(SALES.comparator().reversed()));
        assertHashed(
                SALES, Sale::new, keys(SALES.reversed(), Sale::new, lines).rawGroupingComparator(SALES.comparator()));
        assertHashed(BY_SHOP, ByShop::new, keys(BY_SHOP, ByShop::new, lines));
        assertHashed(
                BY_SHOP,
                ByShop::new,
                keys(BY_SHOP, ByShop::new, lines)
                        .rawSortComparator(BY_SHOP.comparator().reversed()));
    }

    private <K> void assertHashed(Codec<K> codec, BiFunction<String, Integer, K> key, Job.Mapped<K, String> job)
            throws IOException {
        run(counting(job, 3, "out"));
        for (int shop = 0; shop < 30; shop++) {
            int part = (codec.hash(key.apply("s" + shop, 0)) & Integer.MAX_VALUE) % 3;
            assertThat(read("out/part-r-0000" + part).lines()).contains("s" + shop + "\t1");
        }
        FileStore.local().delete(path("out"));
    }

    @Test
    void oneTieOfKeysInDifferentPartitionsFailsTheJob() throws IOException {
        List<String> lines = new ArrayList<>(grid(20_000, 1));
        lines.add("s777 1");
        Job.Mapped<ByShop, String> sales = keys(BY_SHOP, ByShop::new, lines);

        for (Job.Mapped<ByShop, String> job : List.of(sales, sales.sortComparator(Comparator.reverseOrder()))) {
            assertThatThrownBy(() -> run(counting(job, 2, "out")))
                    .isInstanceOf(JobException.class)
                    .hasMessageContainingAll("shop=s777, item=0", "shop=s777, item=1", "groupBy");
        }
        assertThat(names("")).containsExactly("in");
    }

    @Test
    void aCodecsOwnOrderIsCheckedAgainstItsHashToo() throws IOException {
        Codec<String> caseless = Codecs.STRING.orderedBy(
                RawComparators.bySortKey(Codecs.STRING, (name, out) -> out.writeString(name.toLowerCase(Locale.ROOT))));
        List<String> lines = List.of("a 0", "A 0");
        List<Job.Mapped<?, String>> jobs = List.of(
                keys(caseless, (shop, item) -> shop, lines),
                keys(Codecs.ofList(caseless), (shop, item) -> List.of(shop), lines),
                keys(
                        Codecs.recordBuilder(Sale.class)
                                .with(String.class, caseless)
                                .build(),
                        Sale::new,
                        lines));

        for (Job.Mapped<?, String> job : jobs) {
            assertThatThrownBy(() -> run(counting(job, 3, "out"))).hasMessageContaining("different hashes");
        }
    }

    @Test
    void tiesThatShareAPartitionAreOneGroup() throws IOException {
        run(counting(keys(BY_SHOP, ByShop::new, List.of("a 1", "a 3", "b 2")), 2, "out"));

        assertThat(lines("out")).containsExactlyInAnyOrder("a\t2", "b\t1");
    }
}
