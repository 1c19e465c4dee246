package io.ringsort.internal;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import java.util.ArrayDeque;

/**
 * Notices a group's key that comes back, in bounded memory. It remembers the first groups, which return where the sort's order has
 * something else in front; the latest, which return where groups are interleaved; and each whose number is a power of two, which
 * finds any cycle in the end.
 */
public final class GroupHistory {
    /** How many keys are kept for good, and how many of the latest. Long ones count as several. */
    private static final int KEYS = 128;

    private static final int FIRST_GROUPS = 96;

    private static final int BYTES_PER_KEY = 4 << 10;
    private static final int SLOTS = 2 * KEYS + 1;

    private record Key(int slot, ByteSink bytes) {
        int weight() {
            return 1 + bytes.length() / BYTES_PER_KEY;
        }
    }

    private final KeySlots slots;
    private final ArrayDeque<Key> latest = new ArrayDeque<>();
    private final ArrayDeque<Key> spare = new ArrayDeque<>();

    /** The slots of the keys that are kept, in the grouping's order. */
    private final int[] sorted = new int[SLOTS];

    private long groups;
    private int count;
    private int lastingWeight;
    private int latestWeight;

    public GroupHistory(KeyOrder grouping) {
        slots = grouping.newSlots(SLOTS);
    }

    /** Notes the first record of a group, or returns false if its key is known. */
    public boolean add(RecordView record) {
        Key key = spare.isEmpty() ? new Key(count, new ByteSink()) : spare.pop();
        key.bytes().clear(BYTES_PER_KEY);
        key.bytes().write(record.array(), record.keyOffset(), record.keyLength());
        slots.load(key.slot(), key.bytes().array(), 0, record.keyLength());
        int place = placeOf(key.slot());
        if (place < 0) {
            return false;
        }
        System.arraycopy(sorted, place, sorted, place + 1, count++ - place);
        sorted[place] = key.slot();
        keep(key);
        return true;
    }

    /** Returns -1 if an equal key is kept. Most results go one way, so it looks at both ends first. */
    private int placeOf(int slot) {
        int low = 0;
        int high = count;
        for (int probes = 0; low < high; probes++) {
            int probe = probes == 0 ? high - 1 : probes == 1 ? low : (low + high) >>> 1;
            int order = slots.compare(slot, sorted[probe]);
            if (order == 0) {
                return -1;
            }
            low = order > 0 ? probe + 1 : low;
            high = order > 0 ? high : probe;
        }
        return low;
    }

    private void keep(Key key) {
        boolean forGood = ++groups <= FIRST_GROUPS || Long.bitCount(groups) == 1;
        if (forGood && lastingWeight + key.weight() <= KEYS) {
            lastingWeight += key.weight();
            return;
        }
        latest.add(key);
        latestWeight += key.weight();
        while (latestWeight > KEYS && latest.size() > 2) {
            forget(latest.remove());
        }
    }

    private void forget(Key key) {
        int place = 0;
        while (sorted[place] != key.slot()) {
            place++;
        }
        System.arraycopy(sorted, place + 1, sorted, place, --count - place);
        latestWeight -= key.weight();
        spare.push(key);
    }
}
