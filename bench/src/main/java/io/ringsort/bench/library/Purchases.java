package io.ringsort.bench.library;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ringsort.bench.data.Dictionary;
import io.ringsort.bench.data.Tokens;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;

/** Makes purchases from a seed, of 2,000 skewed cities and many customers. Each side makes its own, in the timed part. */
final class Purchases {
    private static final int CITIES = 2000;
    private static final int NAMES = 300_000;

    private final String[] names;
    private final SplittableRandom random;

    Purchases(String[] names, long seed) {
        this.names = names;
        random = new SplittableRandom(seed);
    }

    /** Returns the first distinct words of the dictionary that are all letters. */
    static String[] names() {
        Set<String> names = new LinkedHashSet<>();
        for (Tokens words = new Tokens(Dictionary.text()); names.size() < NAMES && words.next(); ) {
            String word = new String(words.text(), words.offset(), words.length(), US_ASCII);
            if (word.chars().allMatch(Character::isLetter)) {
                names.add(word);
            }
        }
        return names.toArray(String[]::new);
    }

    Purchase next() {
        double skewed = random.nextDouble();
        return new Purchase(
                names[names.length / CITIES * (int) (CITIES * skewed * skewed * skewed)],
                random.nextLong(1L << 40),
                names[random.nextInt(names.length)],
                random.nextInt(100_000));
    }
}
