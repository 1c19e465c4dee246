package io.ringsort.buffer.internal.sort;

import io.ringsort.buffer.internal.guess.Keys;
import io.ringsort.buffer.internal.memory.Memory;
import io.ringsort.buffer.internal.ring.Entries;
import io.ringsort.buffer.internal.ring.Prefetcher;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.OpaqueOrder.Guess;
import io.ringsort.codec.internal.WordOrder;

/** Takes words from the sort keys that a guess makes of the keys. Those are never stored, so each visit makes them again. */
final class GuessedKeys extends TieBreaker {
    private final Guess guess;
    private final int typicalKeyBytes;
    private final ByteSink key = new ByteSink();
    private final ByteSink first = new ByteSink();
    private final ByteSink sortKey = new ByteSink();

    /** For each sort key of the batch: its length, and where the eight bytes that were kept of it start. */
    private final int[] lengths = new int[Prefetcher.BATCH];

    private final int[] keptFrom = new int[Prefetcher.BATCH];

    GuessedKeys(Memory memory, Guess guess, int typicalKeyBytes) {
        super(memory);
        this.guess = guess;
        this.typicalKeyBytes = typicalKeyBytes;
    }

    @Override
    void start(int knownBytes, int reach, long firstAddress, long lastAddress) {
        known = knownBytes;
        writeSortKey(firstAddress, first);
        common = Math.min(reach, first.length() - known);
    }

    private void writeSortKey(long address, ByteSink out) {
        int whole = record.at(Entries.offsetIn(address)).keyLength();
        int length = Math.min(whole, Keys.MAX_GUESSED_BYTES);
        memory.copyTo(record.keyEnd() - whole, key.reserve(length), 0, length);
        out.setLength(0);
        guess.appendSortKey(key.array(), 0, length, out);
    }

    @Override
    void fetch(int count, int depth) {
        prefetcher.fetch(count, typicalKeyBytes + (long) Long.BYTES);
    }

    /** Each sort key is kept from where the common prefix ends so far. If that shrinks, the first key supplies the gap. */
    @Override
    boolean loadWords(int count) {
        long[] batch = prefetcher.batch;
        int before = common;
        for (int i = 0; i < count; i++) {
            writeSortKey(batch[i], sortKey);
            if (common > 0) {
                common = Bytes.commonPrefixWithSlack(
                        first.array(), known, sortKey.array(), known, Math.min(common, sortKey.length() - known));
            }
            batch[i] = Bytes.getLong(sortKey.array(), depth());
            keptFrom[i] = depth();
            lengths[i] = sortKey.length();
        }
        long shared = Bytes.getLong(first.array(), depth());
        for (int i = 0; i < count; i++) {
            int gap = Math.min(keptFrom[i] - depth(), WordOrder.BYTES_PER_WORD);
            long next = Bytes.topBytes(shared, gap) | batch[i] >>> (Byte.SIZE * gap);
            batch[i] = Entries.flip(WordOrder.UNSIGNED.word(next, lengths[i] - depth()));
        }
        return common < before;
    }
}
