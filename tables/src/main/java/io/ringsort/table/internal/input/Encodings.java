package io.ringsort.table.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import io.ringsort.table.TableException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A table is UTF-8 while it is worked on. This turns any other encoding into that and back, and replaces no character. */
public final class Encodings {
    private Encodings() {}

    public static Charset named(String name) {
        Charset encoding;
        try {
            encoding = Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new TableException(
                    "--encoding takes a name such as windows-1252, Shift_JIS or UTF-16LE, not '" + name + "'");
        }
        if (!encoding.canEncode()) {
            throw new TableException("the output would be in " + encoding + ", which Java can only read");
        }
        return encoding;
    }

    /** Returns the encoding that the input's byte order mark names, or else {@code named}, and leaves the input in UTF-8. */
    public static Charset decode(OpenInput input, @Nullable Charset named) {
        int length = Math.min(input.lookAhead(4), 4);
        Charset marked = ofMark(new String(input.ahead(), 0, length, ISO_8859_1));
        Charset encoding = marked != null ? marked : named != null ? named : UTF_8;
        if (encoding.equals(UTF_8)) {
            return encoding;
        }
        if ("aa".getBytes(encoding).length != 2 * "a".getBytes(encoding).length) {
            throw new TableException(input + " has no byte order mark, which " + encoding
                    + " needs; name the order, as in --encoding UTF-16LE");
        }
        String mark = marked == null ? "" : "\ufeff"; // passed on apart, since some decoders would drop it
        input.skip(mark.getBytes(encoding).length);
        input.filter(stored -> new SequenceInputStream(
                new ByteArrayInputStream(mark.getBytes(UTF_8)), Transcoder.open(stored, encoding)));
        return encoding;
    }

    private static @Nullable Charset ofMark(String start) {
        if (start.startsWith("\u00ef\u00bb\u00bf")) {
            return UTF_8;
        }
        if (start.equals("\u00ff\u00fe\0\0") || start.equals("\0\0\u00fe\u00ff")) {
            return Charset.forName(start.charAt(0) == 0 ? "UTF-32BE" : "UTF-32LE");
        }
        return start.startsWith("\u00ff\u00fe") ? UTF_16LE : start.startsWith("\u00fe\u00ff") ? UTF_16BE : null;
    }

    /** Returns whole lines of UTF-8 in {@code encoding}, at the start of an array. */
    public static Text encode(byte[] lines, int length, Charset encoding) {
        if (encoding.equals(UTF_8)) {
            return new Text().wrap(lines, 0, length);
        }
        try {
            ByteBuffer encoded =
                    encoding.newEncoder().encode(UTF_8.newDecoder().decode(ByteBuffer.wrap(lines, 0, length)));
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return new Text().wrap(bytes, 0, bytes.length);
        } catch (CharacterCodingException e) {
            throw new TableException("the output is in " + encoding
                    + ", as the first input is, and another input has text that cannot be written in it");
        }
    }

    /** Apart, so that a run on UTF-8 does not load the library. */
    private static final class Transcoder {
        static InputStream open(InputStream stored, Charset encoding) throws IOException {
            return new ReaderInputStream.Builder()
                    .setReader(new InputStreamReader(stored, encoding.newDecoder()))
                    .setCharset(UTF_8)
                    .get();
        }
    }
}
