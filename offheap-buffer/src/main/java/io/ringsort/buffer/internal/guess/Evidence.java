package io.ringsort.buffer.internal.guess;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.OpaqueOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;

/**
 * What a comparator has said about pairs of a sample's keys. Neighbours in its order show the last fields that it looks
 * at, and distant keys the first.
 */
public final class Evidence {
    /** The comparator puts {@code first} before {@code second}, or finds them {@code equal}. */
    private record Pair(int first, int second, boolean equal) {}

    /** Of the pairs in which a field differs, how many it puts in the comparator's order, and in the opposite one. */
    record Tally(int with, int against, int splitTies) {
        int wrong() {
            return against + splitTies;
        }

        Tally reversed() {
            return new Tally(against, with, splitTies);
        }
    }

    private static final int NEIGHBOURS_PER_DISTANT_PAIR = 4;
    private static final int MIN_TIES = 128;

    private final Keys keys = new Keys();
    private final List<Pair> pairs = new ArrayList<>();
    private final ByteSink sortKeys = new ByteSink();

    /** For each key of the row so far, the first one that it is equal to. */
    private final List<Integer> ranks = new ArrayList<>();

    /** The same sample always gives the same guess. */
    private final Random random = new Random(0);

    /** Starts another row of keys in the comparator's order. Nothing is known across rows. */
    public void startRow() {
        ranks.clear();
    }

    public void add(byte[] key, int offset, int length, boolean equalsPrevious) {
        int place = ranks.size();
        ranks.add(equalsPrevious ? ranks.get(place - 1) : Integer.valueOf(place));
        keys.bytes().write(key, offset, Math.min(length, Keys.MAX_GUESSED_BYTES));
        keys.endKey();
        if (place > 0) {
            addPair(1);
        }
        if (place > 0 && place % NEIGHBOURS_PER_DISTANT_PAIR == 0) {
            addPair(1 + random.nextInt(place));
        }
    }

    private void addPair(int distance) {
        int last = keys.count() - 1;
        int place = ranks.size() - 1;
        if (!keys.areSame(last - distance, last)) {
            pairs.add(
                    new Pair(last - distance, last, ranks.get(place - distance).equals(ranks.get(place))));
            Collections.swap(pairs, pairs.size() - 1, random.nextInt(pairs.size())); // so the first few are a sample
        }
    }

    Keys keys() {
        return keys;
    }

    int pairs() {
        return pairs.size();
    }

    /** Tries a field on the first {@code most} pairs. It stops once each direction has over {@code maxWrong} wrong. */
    Tally tally(Field field, int most, int maxWrong) {
        int with = 0;
        int against = 0;
        int splitTies = 0;
        for (int i = 0; i < Math.min(most, pairs.size()) && Math.min(with, against) + splitTies <= maxWrong; i++) {
            Pair pair = pairs.get(i);
            int order = compare(field, pair);
            if (order != 0 && pair.equal) {
                splitTies++;
            } else if (order < 0) {
                with++;
            } else if (order > 0) {
                against++;
            }
        }
        return new Tally(with, against, splitTies);
    }

    /** Keeps only the pairs that a later field has to explain. */
    void keepTiesOf(Field field) {
        pairs.removeIf(pair -> compare(field, pair) != 0);
    }

    /** Keeps only the pairs that {@code known} leaves to be explained, unless they are so few that chance would explain them. */
    public void keepTiesOf(OpaqueOrder.Guess known) {
        pairs.removeIf(pair ->
                compare(key -> known.appendSortKey(keys.array(), keys.offset(key), keys.length(key), sortKeys), pair)
                        != 0);
        if (pairs.size() < MIN_TIES) {
            pairs.clear();
        }
    }

    private int compare(Field field, Pair pair) {
        return compare(key -> append(field, key), pair);
    }

    private int compare(IntConsumer appendSortKey, Pair pair) {
        sortKeys.setLength(0);
        appendSortKey.accept(pair.first);
        int middle = sortKeys.length();
        appendSortKey.accept(pair.second);
        return Arrays.compareUnsigned(sortKeys.array(), 0, middle, sortKeys.array(), middle, sortKeys.length());
    }

    private void append(Field field, int key) {
        int limit = keys.limit(key);
        field.append(keys.array(), field.start(keys.array(), keys.offset(key), limit), limit, true, sortKeys);
    }
}
