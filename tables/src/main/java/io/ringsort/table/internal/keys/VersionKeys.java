package io.ringsort.table.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;

/**
 * The sort keys of {@code -V}. A name is runs of other bytes, each with the number that follows it. It sorts first without
 * its extensions, such as {@code .tar.gz}, and then whole.
 *
 * <pre>
 * a name    | 0 if empty, 1 if ".", 2 if "..", 3 if it starts with a dot, or 4 | the stem's runs | END | all its runs | END |
 * a run     | the ranks of its bytes | END | its number, which is 0 if there is none |
 * </pre>
 */
final class VersionKeys {
    /** Only a tilde comes before the end of a run. Letters follow, and then all else. */
    private static final int END = 1;

    private static final byte[] RANKS = ranks();
    private static final int HIDDEN = 3;

    private VersionKeys() {}

    private static byte[] ranks() {
        byte[] ranks = new byte[256];
        int next = END + 1;
        for (boolean letters : new boolean[] {true, false}) {
            for (int b = 0; b < ranks.length; b++) {
                if (TextKeys.isLetter(b) == letters && !TextKeys.isDigit(b) && b != '~') {
                    ranks[b] = (byte) next++;
                }
            }
        }
        return ranks;
    }

    /** Replaces the name that {@code text} has from {@code start} on with its sort key. */
    static void replace(ByteSink text, int start) {
        byte[] name = Arrays.copyOfRange(text.array(), start, text.length() + Bytes.SLACK);
        int length = text.length() - start;
        text.setLength(start);
        int dots = 0;
        while (dots < length && dots < HIDDEN && name[dots] == '.') {
            dots++;
        }
        text.write(dots == length ? dots : dots > 0 ? HIDDEN : HIDDEN + 1);
        appendRuns(name, stemLength(name, length), text);
        appendRuns(name, length, text);
    }

    /** An extension is a dot, a letter or tilde, and any more of those or of digits. */
    private static int stemLength(byte[] name, int length) {
        int stem = length;
        for (int at = length - 1; at >= 0; at--) {
            if (name[at] == '.' && at + 1 < stem && !TextKeys.isDigit(name[at + 1])) {
                stem = at;
            } else if (!TextKeys.isLetter(name[at]) && !TextKeys.isDigit(name[at]) && name[at] != '~') {
                break;
            }
        }
        return stem;
    }

    private static void appendRuns(byte[] name, int length, ByteSink out) {
        int at = 0;
        do {
            for (; at < length && !TextKeys.isDigit(name[at]); at++) {
                out.write(RANKS[name[at] & 0xff]);
            }
            out.write(END);
            int number = at;
            while (at < length && TextKeys.isDigit(name[at])) {
                at++;
            }
            NumberKeys.appendNumber(name, number, at, out);
        } while (at < length);
        out.write(END);
    }
}
