package io.ringsort.hadoop.internal.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's comparator judges every pair of keys, so it does not matter that its order is not transitive. */
class KeyFieldOrderTest {
    private static final int ROUNDS = Boolean.getBoolean("sweeps") ? 20_000 : 2000;

    /** Few keys leave a sort on the radix path by chance, whatever their numbers look like. */
    private static final int[] KEY_COUNTS = {2, 3, 5, 25};

    private static final List<String> SEPARATORS = List.of("\t", "\t", " ", ".", "-", "0", "::", "-.", "x.x", "\1");

    /** How a program writes numbers. */
    enum Style {
        WHOLE(random -> Integer.toString(random.nextInt(300) - 100)),
        PADDED(random -> "0".repeat(random.nextInt(3)) + random.nextInt(12)),
        HUGE(random -> pick(random, "", "-") + "9".repeat(122 + random.nextInt(6)) + random.nextInt(3)),
        WITH_GAPS_AND_UNITS(random -> pick(random, "", "N/A", "null", "0", "3", "3 kg", "3\u00e9", "-3", "-3%", "12")),
        SHORTEST(random -> Double.toString((random.nextInt(60) - 30) / 8.0).replaceAll("\\.0$", "")),
        JAVA(random -> Double.toString((random.nextInt(60) - 30) / 8.0)),
        MONEY(random -> String.format(Locale.ROOT, "%.2f", (random.nextInt(60) - 30) / 4.0));

        final Function<Random, String> numbers;

        Style(Function<Random, String> numbers) {
            this.numbers = numbers;
        }
    }

    @Test
    void anyOptionsOrderAnyKeysAsHadoopDoes() throws IOException {
        int onRadixPath = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            Random random = new Random(seed);
            String separator = SEPARATORS.get(random.nextInt(SEPARATORS.size()));
            List<String> keys = Stream.generate(
                            () -> join(separator, random.nextInt(5), random, KeyFieldOrderTest::field))
                    .limit(KEY_COUNTS[seed % KEY_COUNTS.length])
                    .toList();
            onRadixPath += check(options(random), separator, keys) == WordOrder.UNSIGNED ? 1 : 0;
        }
        assertThat(onRadixPath).isBetween(ROUNDS / 4, ROUNDS * 7 / 8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-k1,1n -k2,2", "-k1,1nr -k2,2"})
    void everyTwoShortNumbersCompareAsInHadoop(String options) throws IOException {
        List<String> numbers = new ArrayList<>(List.of(""));
        for (int i = 0; numbers.get(i).length() < 4; i++) {
            for (String next : List.of("0", "7", ".", "-", "x")) {
                numbers.add(numbers.get(i) + next);
            }
        }
        Random random = new Random(1);
        check(
                options,
                "\t",
                numbers.stream()
                        .map(number -> number + "\t" + random.nextInt(2))
                        .toList());
    }

    @ParameterizedTest
    @EnumSource
    void numbersOfOneStyleStayOnTheRadixPath(Style style) throws IOException {
        Random random = new Random(style.ordinal());
        List<String> keys = Stream.generate(() -> join("\t", 2, random, style.numbers) + "\tend")
                .limit(200)
                .toList();
        assertThat(check("-k2,2nr -k1,1n", "\t", keys)).isSameAs(WordOrder.UNSIGNED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-k1.0", "-k0", "-k+1", "-k1,-1", "-k1 -k", "-k2147483647"})
    void oddOptionsAreLeftToHadoop(String options) {
        assertThat(KeyFieldOrder.of(comparator(options, "\t"))).isNull();
    }

    @Test
    void anEmptySeparatorIsLeftToHadoopAndNoOptionsMeanText() {
        assertThat(KeyFieldOrder.of(comparator("-k2", ""))).isNull();
        assertThat(KeyFieldOrder.of(comparator("", "\t"))).isSameAs(WordOrder.TEXT);
    }

    /** Returns the order that the engine would give the sort keys. */
    private static KeyOrder check(String options, String separator, List<String> texts) throws IOException {
        KeyFieldBasedComparator<?, ?> hadoop = comparator(options, separator);
        SortKeyOrder order = (SortKeyOrder) KeyFieldOrder.of(hadoop);
        List<ByteSink> keys = new ArrayList<>();
        List<ByteSink> sortKeys = new ArrayList<>();
        for (String text : texts) {
            ByteSink key = new ByteSink();
            new Text(text.getBytes(ISO_8859_1)).write(key);
            ByteSink sortKey = new ByteSink();
            order.append(new ByteSource().wrap(key.array(), 0, key.length()), sortKey);
            keys.add(key);
            sortKeys.add(sortKey);
        }
        for (boolean any : new boolean[] {false, true}) {
            KeySlots ours = load(order.ofSortKeys(any), sortKeys);
            KeySlots theirs = load(order, keys);
            for (int i = 0; i < keys.size(); i++) {
                for (int j = 0; j < keys.size(); j++) {
                    int expected = Integer.signum(theirs.compare(i, j));
                    int actual = Integer.signum(ours.compare(i, j));
                    boolean bothLackTheField = expected != -Integer.signum(theirs.compare(j, i));
                    if (actual != expected && !bothLackTheField) {
                        assertThat(actual)
                                .as("'%s' and '%s' by '%s' at '%s'", texts.get(i), texts.get(j), options, separator)
                                .isEqualTo(expected);
                    }
                }
            }
        }
        return order.ofSortKeys(false);
    }

    private static KeySlots load(KeyOrder order, List<ByteSink> keys) {
        KeySlots slots = order.newSlots(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            slots.load(i, keys.get(i).array(), 0, keys.get(i).length());
        }
        return slots;
    }

    /** Hadoop configures the old API's class twice over, and that is the one that Streaming's manual names. */
    private static KeyFieldBasedComparator<?, ?> comparator(String options, String separator) {
        JobConf job = new JobConf(false);
        job.set(KeyFieldBasedComparator.COMPARATOR_OPTIONS, options);
        job.set(MRJobConfig.MAP_OUTPUT_KEY_FIELD_SEPARATOR, separator);
        return options.length() % 2 == 0
                ? ReflectionUtils.newInstance(KeyFieldBasedComparator.class, job)
                : ReflectionUtils.newInstance(org.apache.hadoop.mapred.lib.KeyFieldBasedComparator.class, job);
    }

    private static String options(Random random) {
        return join(" ", 1 + random.nextInt(3), random, r -> {
            if (r.nextInt(5) == 0) {
                return pick(r, "-n", "-r", "-nr", "-rn", "-f");
            }
            String end = r.nextInt(4) == 0 ? "" : "," + r.nextInt(4) + pick(r, "", "", ".0", ".1", ".3") + letters(r);
            return pick(r, "-k", "-k ") + (1 + r.nextInt(3)) + pick(r, "", "", ".1", ".2", ".4") + letters(r) + end;
        });
    }

    private static String letters(Random random) {
        return pick(random, "", "", "", "n", "r", "nr", "rn");
    }

    private static String field(Random random) {
        if (random.nextInt(3) == 0) {
            return Style.values()[random.nextInt(Style.values().length)].numbers.apply(random);
        }
        return join(
                "",
                random.nextInt(6),
                random,
                r -> pick(r, "0", "0", "1", "9", ".", "-", "x", ":", "\0", "\1", "\u00ff"));
    }

    private static String join(String separator, int count, Random random, Function<Random, String> parts) {
        return Stream.generate(() -> parts.apply(random)).limit(count).collect(joining(separator));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
