package io.ringsort.bench.data;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OutputCheckTest {
    private record Item(int partition, byte[] bytes, int keyLength) {}

    private static Comparator<Item> orderOf(Records input) {
        return Comparator.comparingInt(Item::partition)
                .thenComparing(
                        (a, b) -> input.workload().key().compare(a.bytes, 0, a.keyLength, b.bytes, 0, b.keyLength));
    }

    private static List<Item> items(Records input) {
        List<Item> items = new ArrayList<>();
        for (Records.Cursor record = input.cursor(); record.next(); ) {
            int end = record.valueOffset() + record.valueLength();
            items.add(new Item(
                    record.partition(),
                    Arrays.copyOfRange(input.bytes(), record.keyOffset(), end),
                    record.keyLength()));
        }
        return items;
    }

    private static List<Item> sorted(Records input) {
        List<Item> items = items(input);
        items.sort(orderOf(input));
        return items;
    }

    private static void check(Records input, List<Item> output) {
        OutputCheck check = new OutputCheck(input);
        output.forEach(item ->
                check.accept(item.partition, item.bytes, 0, item.keyLength, item.bytes.length - item.keyLength));
        check.finish();
    }

    private static void assertRefused(Records input, List<Item> output, String why) {
        assertThatThrownBy(() -> check(input, output))
                .isInstanceOf(WrongOutputException.class)
                .hasMessageContaining(why);
    }

    @Test
    void acceptsEqualKeysInAnyOrder() {
        Records input = Workload.SKEWED.generate(1000, 4, 1);
        List<Item> output = items(input);
        Collections.reverse(output);
        output.sort(orderOf(input));
        assertThatCode(() -> check(input, output)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @EnumSource(names = {"TERA", "URLS", "LONGS", "CUSTOM_RAW", "PREFIX"})
    void refusesEachKindOfDamage(Workload workload) {
        Records input = workload.generate(1000, 4, 1);
        check(input, sorted(input));

        List<Item> swapped = sorted(input);
        Collections.swap(swapped, 10, 30);
        assertRefused(input, swapped, "out of order");

        List<Item> lost = sorted(input);
        lost.remove(500);
        assertRefused(input, lost, "999 came out");

        List<Item> doubled = sorted(input);
        doubled.add(500, doubled.get(500));
        doubled.remove(0);
        assertRefused(input, doubled, "not those that went in");

        List<Item> altered = sorted(input);
        altered.get(500).bytes[altered.get(500).bytes.length - 1] ^= 1;
        assertRefused(input, altered, "not those that went in");

        List<Item> misplaced = sorted(input);
        Item last = misplaced.remove(999);
        misplaced.add(new Item(last.partition + 1, last.bytes, last.keyLength));
        assertRefused(input, misplaced, "not those that went in");
    }

    @Test
    void refusesValuesThatChangedKeys() {
        Records input = Workload.LONGS.generate(100, 1, 1);
        List<Item> output = sorted(input);
        ByteBuffer first = ByteBuffer.wrap(output.get(0).bytes);
        ByteBuffer second = ByteBuffer.wrap(output.get(1).bytes);
        long value = first.getLong(8);
        first.putLong(8, second.getLong(8));
        second.putLong(8, value);
        assertRefused(input, output, "not those that went in");
    }

    @Test
    void acceptsRightSumsOnlyFromACombiner() {
        Records input = Workload.WORDS_COMBINE.generate(2000, 4, 1);
        assertRefused(input, sorted(input), "did not run");

        List<Item> sums = new ArrayList<>();
        for (Item item : sorted(input)) {
            if (!sums.isEmpty() && orderOf(input).compare(sums.get(sums.size() - 1), item) == 0) {
                addOne(sums.get(sums.size() - 1));
            } else {
                sums.add(item);
            }
        }
        check(input, sums);

        addOne(sums.get(7));
        assertRefused(input, sums, "not those that went in");
    }

    private static void addOne(Item item) {
        ByteBuffer bytes = ByteBuffer.wrap(item.bytes);
        bytes.putInt(item.keyLength, bytes.getInt(item.keyLength) + 1);
    }
}
