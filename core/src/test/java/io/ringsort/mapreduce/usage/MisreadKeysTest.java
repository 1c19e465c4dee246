package io.ringsort.mapreduce.usage;

import static io.ringsort.codec.RawComparators.LONG;
import static io.ringsort.codec.RawComparators.TEXT;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ringsort.Sorter;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Sorters and jobs refuse an order that reads their keys as another type, and the one that they propose is right. */
class MisreadKeysTest extends JobFixture {
    private record Hit(long time, String user) {}

    private record Registered(long time, String user) {}

    private static final Codec<Hit> BY_USER_AND_TIME = Codecs.ofRecord(Hit.class, "user", "time");
    private static final RawComparator BY_USER =
            Codecs.ofRecord(Hit.class, "user").comparator();

    private final Random random = new Random(1);
    private final List<Hit> hits = Stream.generate(() -> new Hit(random.nextInt(500) - 250, "u" + random.nextInt(90)))
            .limit(2_000)
            .toList();
    private final Map<String, Long> hitsByUser = hits.stream().collect(groupingBy(Hit::user, counting()));

    private static void assertRefused(ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageEndingWith(".class, \"user\").comparator()");
    }

    private Job.Mapped<Hit, Long> mappedHits() throws IOException {
        return Job.reading(TextInput.of(write("in", "one line")))
                .map(BY_USER_AND_TIME, Codecs.LONG, (offset, line, out) -> hits.forEach(hit -> out.emit(hit, 1L)));
    }

    @Test
    void sortedKeysRefuseTheGroupingAndCanStillBeRead() {
        try (var sorter = Sorter.of(BY_USER_AND_TIME).settings(settings()).open()) {
            hits.forEach(sorter::add);
            var sorted = sorter.sorted();
            assertRefused(() -> sorted.groups(TEXT));

            Map<String, Long> sizes = new HashMap<>();
            sorted.groups(BY_USER)
                    .forEach(group ->
                            sizes.put(group.key().user(), group.stream().count()));
            assertThat(sizes).isEqualTo(hitsByUser);
        }
    }

    @Test
    void sortedRecordsRefuseTheGrouping() {
        try (var sorter =
                Sorter.of(BY_USER_AND_TIME, Codecs.LONG).settings(settings()).open()) {
            assertRefused(() -> sorter.sorted().groups(TEXT.reversed()));
        }
    }

    @Test
    void aSorterRefusesTheSortOrderBeforeItOpens() {
        assertRefused(() -> Sorter.of(BY_USER_AND_TIME)
                .rawSortComparator(RawComparators.composite(TEXT))
                .open()
                .close());
    }

    @Test
    void aJobRefusesEitherOrderAsItIsBuilt() throws IOException {
        Job.Mapped<Hit, Long> mapped = mappedHits();
        assertRefused(() -> mapped.rawSortComparator(TEXT));
        assertRefused(() -> mapped.rawGroupingComparator(TEXT));

        run(mapped.rawGroupingComparator(BY_USER)
                .reduce(Reducer.folding(Long::sum))
                .writing(out()));
        assertThat(lines("out")).hasSize(hitsByUser.size());
    }

    @Test
    void aRegisteredOrderIsCheckedToo() throws IOException {
        RawComparators.register(Registered.class, RawComparators.composite(TEXT));
        Codec<Registered> keys = Codecs.ofRecord(Registered.class);
        Job job = Job.reading(TextInput.of(write("in", "")))
                .map(keys, Codecs.LONG, (offset, line, out) -> {})
                .reduce(Reducer.identity())
                .writing(out());

        assertRefused(() -> Sorter.of(keys).open().close());
        assertRefused(() -> LocalRunner.run(job));
    }

    @Test
    void theOrderOfARecordsFirstComponentSortsAndGroupsByThatAlone() {
        try (var sorter =
                Sorter.of(BY_USER_AND_TIME.orderedBy(LONG)).settings(settings()).open()) {
            hits.forEach(sorter::add);
            Map<Long, List<Hit>> byTime = hits.stream().collect(groupingBy(Hit::time));

            List<List<Hit>> groups = new ArrayList<>();
            sorter.sorted()
                    .groups(LONG)
                    .forEach(group -> groups.add(group.stream().toList()));
            assertThat(groups)
                    .isEqualTo(byTime.values().stream()
                            .sorted(Comparator.comparingLong(
                                    group -> group.get(0).time()))
                            .toList());
        }
    }
}
