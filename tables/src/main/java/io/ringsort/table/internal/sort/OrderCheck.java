package io.ringsort.table.internal.sort;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.WordOrder;

/** {@code -c}: looks for the first line that is out of order. */
final class OrderCheck {
    private final WordOrder order;
    private final boolean unique;
    private long seen;

    OrderCheck(WordOrder order, boolean unique) {
        this.order = order;
        this.unique = unique;
    }

    /** Returns true with {@code lines} on the offending line, or false at their end. */
    boolean findDisorder(Content.Cursor lines) {
        KeySlots slots = order.newSlots(2);
        ByteSink[] keys = {new ByteSink(), new ByteSink()};
        while (lines.next()) {
            int current = (int) (seen++ & 1);
            ByteSink key = keys[current];
            key.setLength(0);
            lines.writeKey(key);
            slots.load(current, key.array(), 0, key.length());
            int comparison = seen == 1 ? -1 : slots.compare(1 - current, current);
            if (comparison > 0 || (comparison == 0 && unique)) {
                return true;
            }
        }
        return false;
    }

    long seen() {
        return seen;
    }
}
