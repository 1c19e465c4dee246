package io.ringsort.codec.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.CodecException;

/** Encodes strings without the JDK's silent replacement, which would make two different keys one. */
public final class Utf8 {
    private Utf8() {}

    public static byte[] encode(String value) {
        byte[] bytes = value.getBytes(UTF_8);
        if (Bytes.indexOf(bytes, 0, bytes.length, (byte) '?') >= 0 && hasLoneSurrogate(value)) {
            throw new CodecException(
                    "a string of " + value.length() + " chars has half a surrogate pair, which UTF-8 cannot hold");
        }
        return bytes;
    }

    /** Compares two strings as their UTF-8 would compare: by code points. */
    public static int compare(String left, String right) {
        for (int i = 0, shorter = Math.min(left.length(), right.length()); i < shorter; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return left.codePointAt(i) - right.codePointAt(i);
            }
        }
        return left.length() - right.length();
    }

    private static boolean hasLoneSurrogate(String value) {
        for (int i = 0; i < value.length(); i++) {
            if (Character.isSurrogate(value.charAt(i)) && !Character.isSupplementaryCodePoint(value.codePointAt(i++))) {
                return true;
            }
        }
        return false;
    }
}
