package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.SortOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Groups by a key that the records were not sorted by. */
@ExtendWith(LeakCheck.class)
class SplitGroupsTest {
    private record Click(long time, String user, String page) {}

    private static final Codec<Click> CLICKS = Codecs.ofRecord(Click.class);
    private static final SortOrder<Click> BY_USER = SortOrder.by(Click::user);

    private static List<String> users(Stream<Click> clicks, Comparator<Click> order, Comparator<Click> grouping) {
        try (var sorter = Sorter.of(CLICKS).sortComparator(order).open()) {
            clicks.forEach(sorter::add);
            List<String> users = new ArrayList<>();
            sorter.sorted()
                    .groups(RawComparators.decoding(CLICKS, grouping))
                    .forEach(group -> users.add(group.key().user()));
            return users;
        }
    }

    /** The first {@code alone} users click once. The rest click in turn, {@code cycle} of them, again and again. */
    @ParameterizedTest
    @CsvSource({"0, 2, 0", "0, 5000, 0", "5000, 100, 0", "200, 200, 0", "10, 2, 1000000"})
    void keyThatComesBackIsRefusedWithWhatToSortBy(int alone, int cycle, int pageLength) {
        String page = "p".repeat(pageLength);
        for (Comparator<Click> grouping : List.of(BY_USER, Comparator.comparing(Click::user))) {
            Stream<Click> clicks = IntStream.range(0, alone + 2 * cycle)
                    .mapToObj(i -> new Click(i, i < alone ? "once" + i : "u" + (i - alone) % cycle, page));

            assertThatThrownBy(() -> users(clicks, SortOrder.by(Click::time), grouping))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("user=u", "has come before", "groupBy");
        }
    }

    @Test
    void anyOrderThatKeepsAGroupTogetherWillDo() {
        List<Click> clicks = new Random(1)
                .ints(20_000, 0, 3000)
                .mapToObj(user -> new Click(user % 7, "u" + user, ""))
                .toList();
        SortOrder<Click> scrambled =
                SortOrder.by(click -> Integer.reverse(click.user().hashCode()));

        for (Comparator<Click> order : List.of(BY_USER, BY_USER.reversed(), scrambled.thenBy(Click::user))) {
            assertThat(users(clicks.stream(), order, BY_USER))
                    .isEqualTo(clicks.stream()
                            .sorted(order)
                            .map(Click::user)
                            .distinct()
                            .toList());
        }
    }
}
