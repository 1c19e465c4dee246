package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.guess.Keys;
import io.ringsort.buffer.internal.guess.Words;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.codec.internal.OpaqueOrder.Guess;

/**
 * Puts keys that are on the heap in a guessed order, stably, a word at a time. It works in the entries that the keys came
 * from, each of which holds a key's number in place of its address meanwhile.
 */
final class ChunkRadix {
    /** Keys that still tie after so many words are left to the comparator. So are those that take too much room. */
    private static final int MAX_WORDS = 32;

    private static final int MAX_SORT_KEY_BYTES = 384 << 10;

    private final Keys keys;
    private final Keys sortKeys;
    private final Guess guess;
    private final Entries entries;
    private final int firstEntry;
    private final RadixSort byWords;

    /** The key that the first of the sort keys belongs to. */
    private int firstKey;

    /**
     * @param sortKeys is overwritten
     * @param firstEntry the entry of key 0
     */
    ChunkRadix(Keys keys, Keys sortKeys, Guess guess, Entries entries, int firstEntry, RadixSort byWords) {
        this.keys = keys;
        this.sortKeys = sortKeys;
        this.guess = guess;
        this.entries = entries;
        this.firstEntry = firstEntry;
        this.byWords = byWords;
    }

    /** Orders the keys whose entries' words tie. {@code sorted} starts as the numbers of all keys, in turn. */
    void sortTies(int[] sorted) {
        for (int from = 0, to; from < keys.count() - 1; from = to) {
            to = endOfTie(from, keys.count());
            if (to - from > 1) {
                sortAll(sorted, from, to);
            }
        }
    }

    /** Orders the keys {@code [from, to)}, whatever their entries' words. */
    void sortAll(int[] sorted, int from, int to) {
        firstKey = from;
        sortKeys.clear();
        for (int key = from; key < to; key++) {
            if (sortKeys.bytes().length() > MAX_SORT_KEY_BYTES) {
                return;
            }
            guess.appendSortKey(keys.array(), keys.offset(key), keys.length(key), sortKeys.bytes());
            sortKeys.endKey();
        }
        sort(sorted, from, to, 0, MAX_WORDS);
    }

    /** Returns the end of the entries that have the same word as the one at {@code from} and may yet differ from it. */
    private int endOfTie(int from, int limit) {
        long word = entries.word(firstEntry + from);
        int to = from + 1;
        while (to < limit && entries.word(firstEntry + to) == word && !Words.isLast(word)) {
            to++;
        }
        return to;
    }

    private void sort(int[] sorted, int from, int to, int knownBytes, int wordsLeft) {
        int depth = knownBytes + sharedBytes(sorted, from, to, knownBytes);
        if (!loadWords(sorted, from, to, depth)) {
            return;
        }
        byWords.sort(entries, firstEntry + from, firstEntry + from, to - from, 0);
        for (int i = from; i < to; i++) {
            sorted[i] = (int) entries.address(firstEntry + i);
        }
        for (int start = from, end; start < to - 1 && wordsLeft > 1; start = end) {
            end = endOfTie(start, to);
            if (end - start > 1) {
                sort(sorted, start, end, depth + Words.BYTES, wordsLeft - 1);
            }
        }
    }

    private int sharedBytes(int[] sorted, int from, int to, int depth) {
        int first = sorted[from] - firstKey;
        int shared = sortKeys.length(first) - depth;
        for (int i = to - 1; i > from && shared > 0; i--) {
            shared = sortKeys.shared(first, sorted[i] - firstKey, depth, shared);
        }
        return shared;
    }

    /** Returns false if all the keys end at {@code depth}. */
    private boolean loadWords(int[] sorted, int from, int to, int depth) {
        int anyLeft = 0;
        for (int i = from; i < to; i++) {
            int key = sorted[i] - firstKey;
            int left = sortKeys.length(key) - depth;
            entries.set(firstEntry + i, Words.at(sortKeys.array(), sortKeys.offset(key) + depth, left), sorted[i]);
            anyLeft |= left;
        }
        return anyLeft != 0;
    }
}
