package io.ringsort.table.internal.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.text.Normalizer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Compares UTF-8 as characters: an accent is the same whether it is part of its letter or follows it, and {@code f} folds every
 * script. Under a language the text follows its collation key, so a language changes the order but makes no two texts equal.
 */
public final class UnicodeComparison implements KeyWriter {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final Comparison bytes;
    private final boolean folded;
    private final boolean onlyWords;
    private final boolean onlyPrintable;
    private final @Nullable Language language;

    /** Reads some of the letters {@code dfiV}. Versions have one order in every language. */
    public UnicodeComparison(String letters, @Nullable Language language) {
        folded = letters.contains("f");
        onlyWords = letters.contains("d");
        onlyPrintable = letters.contains("i") && !onlyWords;
        boolean versions = letters.contains("V");
        bytes = new Comparison((folded ? "f" : "") + (versions ? "V" : ""), () -> 0);
        this.language = versions ? null : language;
    }

    @Override
    public void append(byte[] text, int from, int to, ByteSink out) {
        if (!tryAppend(text, from, to, out)) {
            String shown = new String(text, from, Math.min(to - from, 100), UTF_8);
            throw new IllegalArgumentException("--locale needs text in UTF-8, which '" + shown + "' is not");
        }
    }

    /** Returns false if the text is not UTF-8, and its characters are needed. */
    public boolean tryAppend(byte[] text, int from, int to, ByteSink out) {
        boolean byBytes = language == null && !onlyWords && !onlyPrintable;
        if (byBytes && (isAscii(text, from, to) || (!folded && isComposed(text, from, to)))) {
            bytes.append(text, from, to, out);
            return true;
        }
        String decoded = decode(text, from, to);
        if (decoded != null) {
            append(decoded, out);
        } else if (byBytes && !folded) {
            bytes.append(text, from, to, out);
        } else {
            return false;
        }
        return true;
    }

    public void append(String text, ByteSink out) {
        String compared = onlyWords || onlyPrintable ? filter(text) : text;
        if (!isAscii(compared) || (folded && language != null)) {
            if (folded) {
                compared = Language.foldCase(compared, language);
            }
            compared = Normalizer.normalize(compared, Normalizer.Form.NFC);
        }
        if (language != null) {
            language.appendKey(compared, out);
        }
        ByteSink encoded = encode(compared);
        bytes.append(encoded.array(), 0, encoded.length(), out);
    }

    private String filter(String text) {
        StringBuilder kept = new StringBuilder();
        Normalizer.normalize(text, Normalizer.Form.NFC)
                .codePoints()
                .filter(c -> onlyWords ? isOfWords(c) : !Character.isISOControl(c))
                .forEach(kept::appendCodePoint);
        return kept.toString();
    }

    private static boolean isOfWords(int c) {
        int type = Character.getType(c);
        return Character.isLetterOrDigit(c)
                || Character.isWhitespace(c)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    /** Reads whole words, into the array's slack. */
    public static boolean isAscii(byte[] text, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long high = Bytes.getLittleEndianLong(text, at) & HIGH_BITS;
            if (high != 0) {
                return Long.numberOfTrailingZeros(high) / Byte.SIZE >= to - at;
            }
        }
        return true;
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > Byte.MAX_VALUE) {
                return false;
            }
        }
        return true;
    }

    /** Knows by their first bytes that Latin, Cyrillic, Han and Hangul syllables are in NFC. Anything else may not be. */
    private static boolean isComposed(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            int b = text[at] & 0xff;
            if (b >= 0xcc && b != 0xd0 && b != 0xd1 && (b < 0xe4 || b == 0xea || b > 0xed)) {
                return false;
            }
        }
        return true;
    }

    /** Returns null if the bytes are not UTF-8. */
    public static @Nullable String decode(byte[] text, int from, int to) {
        String decoded = new String(text, from, to - from, UTF_8);
        if (decoded.indexOf('\ufffd') < 0) {
            return decoded;
        }
        byte[] again = decoded.getBytes(UTF_8);
        return Arrays.equals(again, 0, again.length, text, from, to) ? decoded : null;
    }

    /** JSON can spell half a surrogate pair. It is encoded as any other character, where the JDK would make it a {@code ?}. */
    private static ByteSink encode(String text) {
        ByteSink out = new ByteSink(text.length());
        int from = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isSurrogate(c) && Character.isSupplementaryCodePoint(text.codePointAt(at))) {
                at++;
            } else if (Character.isSurrogate(c)) {
                out.write(text.substring(from, at).getBytes(UTF_8));
                out.write(0xe0 | c >> 12);
                out.write(0x80 | c >> 6 & 0x3f);
                out.write(0x80 | c & 0x3f);
                from = at + 1;
            }
        }
        out.write(text.substring(from).getBytes(UTF_8));
        return out;
    }
}
