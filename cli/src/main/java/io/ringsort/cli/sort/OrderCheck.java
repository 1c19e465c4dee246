package io.ringsort.cli.sort;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeySlots;

/** {@code -c}: looks for the first line that is out of order. */
final class OrderCheck {
    private final LineOrder order;
    private final boolean unique;
    private long lineNumber;

    OrderCheck(LineOrder order, boolean unique) {
        this.order = order;
        this.unique = unique;
    }

    /** Returns true with {@code lines} on the offending line, or false at their end. */
    boolean findDisorder(InputLines lines) {
        KeySlots slots = order.keyOrder().newSlots(2);
        ByteSink[] keys = {new ByteSink(), new ByteSink()};
        while (lines.next()) {
            int current = (int) (lineNumber++ & 1);
            ByteSink key = keys[current];
            key.setLength(0);
            order.writeKey(lines.array(), lines.start(), lines.end(), key);
            slots.load(current, key.array(), 0, key.length());
            int comparison = lineNumber == 1 ? -1 : slots.compare(1 - current, current);
            if (comparison > 0 || (comparison == 0 && unique)) {
                return true;
            }
        }
        return false;
    }

    long lineNumber() {
        return lineNumber;
    }
}
