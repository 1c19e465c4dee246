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

    private static boolean hasLoneSurrogate(String value) {
        for (int i = 0; i < value.length(); i++) {
            if (Character.isSurrogate(value.charAt(i)) && !Character.isSupplementaryCodePoint(value.codePointAt(i++))) {
                return true;
            }
        }
        return false;
    }
}
