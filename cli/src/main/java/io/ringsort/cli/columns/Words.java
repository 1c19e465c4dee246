package io.ringsort.cli.columns;

import io.ringsort.cli.keys.Comparison;
import io.ringsort.codec.internal.ByteSink;

/** Any text: by its bytes, or as {@code -f} and {@code -V} compare it. */
final class Words implements CellType {
    private final Comparison order;

    Words(String letters) {
        order = new Comparison(letters, () -> 0);
    }

    @Override
    public String expectation() {
        return "text";
    }

    @Override
    public boolean keepsBlanks() {
        return true;
    }

    @Override
    public boolean append(byte[] cell, int from, int to, ByteSink out) {
        order.append(cell, from, to, out);
        return true;
    }
}
