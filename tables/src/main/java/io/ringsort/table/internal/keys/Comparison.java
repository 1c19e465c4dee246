package io.ringsort.table.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;
import java.util.function.LongSupplier;

/**
 * How a key compares, as GNU sort's letters say. No sort key that it writes is a prefix of another, so several can follow each
 * other, and inverting one reverses its order.
 */
public final class Comparison implements KeyWriter {
    private enum Kind {
        TEXT,
        NUMBER,
        FLOAT,
        SIZE,
        MONTH,
        VERSION,
        RANDOM
    }

    private final Kind kind;
    private final boolean folded;
    private final boolean onlyWords;
    private final boolean onlyPrintable;
    private final long seed;

    /**
     * Reads some of the letters {@code dfghiMnRV}, and ignores any other.
     *
     * @param seed is asked only for {@code R}
     * @throws IllegalArgumentException if they contradict one another
     */
    public Comparison(String letters, LongSupplier seed) {
        folded = letters.contains("f");
        onlyWords = letters.contains("d");
        onlyPrintable = letters.contains("i") && !onlyWords;
        int kinds = 0;
        for (String alternatives : new String[] {"n", "g", "h", "M", "VRdi"}) {
            kinds += hasAny(letters, alternatives) ? 1 : 0;
        }
        if (kinds > 1) {
            throw new IllegalArgumentException(
                    "the options -" + letters.replaceAll("[br]", "") + " cannot be combined");
        }
        kind = kindOf(letters);
        this.seed = kind == Kind.RANDOM ? seed.getAsLong() : 0;
    }

    private static boolean hasAny(String letters, String wanted) {
        for (int i = 0; i < wanted.length(); i++) {
            if (letters.indexOf(wanted.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static Kind kindOf(String letters) {
        String ofKinds = "-nghMVR";
        for (int i = ofKinds.length() - 1; i > 0; i--) {
            if (letters.indexOf(ofKinds.charAt(i)) >= 0) {
                return Kind.values()[i];
            }
        }
        return Kind.TEXT;
    }

    /** Returns whether it compares characters, whose order a language could decide. */
    public boolean isOfText() {
        return kind == Kind.TEXT;
    }

    @Override
    public void append(byte[] line, int from, int to, ByteSink out) {
        switch (kind) {
            case NUMBER -> NumberKeys.appendNumber(line, from, to, out);
            case SIZE -> NumberKeys.appendSize(line, from, to, folded, out);
            case FLOAT -> FloatKeys.append(line, from, to, out);
            case MONTH -> TextKeys.appendMonth(line, from, to, out);
            default -> appendText(line, from, to, out);
        }
    }

    private void appendText(byte[] line, int from, int to, ByteSink out) {
        int start = out.length();
        if (onlyWords || onlyPrintable) {
            appendCounted(line, from, to, out);
        } else {
            out.write(line, from, to - from);
        }
        if (folded) {
            TextKeys.fold(out, start);
        }
        if (kind == Kind.VERSION) {
            VersionKeys.replace(out, start);
            return;
        }
        PrefixFree.terminate(out, start);
        if (kind == Kind.RANDOM) {
            TextKeys.shuffle(seed, out, start);
        }
    }

    private void appendCounted(byte[] line, int from, int to, ByteSink out) {
        for (int at = from; at < to; at++) {
            byte b = line[at];
            if (onlyWords ? TextKeys.isLetter(b) || TextKeys.isDigit(b) || TextKeys.isBlank(b) : b >= ' ' && b <= '~') {
                out.write(b);
            }
        }
    }
}
