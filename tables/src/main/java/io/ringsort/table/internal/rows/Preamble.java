package io.ringsort.table.internal.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.Bytes;
import io.ringsort.table.internal.input.OpenInput;

/**
 * What a file has before its rows. The first three parts are its bytes, in Latin-1, and each may be empty.
 *
 * @param above the lines above the header
 * @param header its line and any that stay below it, with their ends
 * @param meaning the header as text, without what differs between two savings of one table
 */
public record Preamble(String byteOrderMark, String above, String header, String meaning) {
    public static final Preamble NONE = new Preamble("", "", "", "");
    public static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    /** Returns its size, in a file of UTF-8. */
    public int bytes() {
        return byteOrderMark.length() + above.length() + header.length();
    }

    /** Takes the first line of plain text from {@code input}. */
    public static Preamble readFirstLine(OpenInput input, byte terminator) {
        int end = -1;
        for (int seen = 0, length; end < 0 && (length = input.lookAhead(seen + 1)) > seen; seen = length) {
            input.checkLineLength(seen);
            end = Bytes.indexOf(input.ahead(), seen, length, terminator);
        }
        int length = end < 0 ? input.lookAhead(0) : end;
        if (end < 0 && length == 0) {
            return NONE;
        }
        String line = new String(input.ahead(), 0, length, ISO_8859_1);
        input.skip(end < 0 ? length : end + 1);
        String meaning = new String(line.getBytes(ISO_8859_1), UTF_8)
                .replace("\ufeff", "")
                .strip();
        return new Preamble("", "", line + (char) terminator, meaning);
    }
}
