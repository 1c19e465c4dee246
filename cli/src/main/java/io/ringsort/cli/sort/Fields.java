package io.ringsort.cli.sort;

import static io.ringsort.table.internal.keys.TextKeys.isBlank;
import static io.ringsort.table.internal.keys.TextKeys.skipBlanks;

import io.ringsort.cli.flags.KeySpec.Position;
import io.ringsort.codec.internal.Bytes;

/**
 * Finds a key's positions in the line {@code [from, to)}. A separator belongs to neither of its fields; without one, a
 * field is a run of blanks and the run of other bytes after it.
 */
final class Fields {
    static final int NO_SEPARATOR = -1;

    private final int separator;

    Fields(int separator) {
        this.separator = separator;
    }

    /** Returns the index of the key's first byte, given the start of its field. */
    static int start(Position position, byte[] line, int field, int to) {
        return advance(position, position.character() - 1, line, field, to);
    }

    /** Returns the index after the key's last byte, given the start of its field. It may lie in a later field. */
    int end(Position position, byte[] line, int field, int to) {
        return position.character() == 0
                ? fieldEnd(line, field, to)
                : advance(position, position.character(), line, field, to);
    }

    private static int advance(Position position, int count, byte[] line, int field, int to) {
        int at = position.skipsBlanks() ? skipBlanks(line, field, to) : field;
        return at + Math.min(count, to - at);
    }

    /** Returns the start of the field that is {@code count} after the one at {@code from}. */
    int skip(int count, byte[] line, int from, int to) {
        int at = from;
        for (int passed = 0; passed < count && at < to; passed++) {
            at = fieldEnd(line, at, to);
            if (separator != NO_SEPARATOR && at < to) {
                at++;
            }
        }
        return at;
    }

    private int fieldEnd(byte[] line, int from, int to) {
        if (separator != NO_SEPARATOR) {
            int found = Bytes.indexOf(line, from, to, (byte) separator);
            return found < 0 ? to : found;
        }
        int at = skipBlanks(line, from, to);
        while (at < to && !isBlank(line[at])) {
            at++;
        }
        return at;
    }
}
