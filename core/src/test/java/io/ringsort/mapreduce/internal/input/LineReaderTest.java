package io.ringsort.mapreduce.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LineReaderTest {
    private static final String BOM = "\u00ef\u00bb\u00bf";

    /** Reads Latin-1 text as "offset:line", range by range, from streams that give a few bytes at a time. */
    private static List<String> read(String text, String delimiter, long maxLength, int splitBytes, int bufferBytes)
            throws IOException {
        byte[] bytes = text.getBytes(ISO_8859_1);
        LineReader.Layout layout = new LineReader.Layout(delimiter.getBytes(ISO_8859_1), maxLength);
        List<String> lines = new ArrayList<>();
        for (int start = 0; start == 0 || start < bytes.length; start += splitBytes) {
            InputStream in = new ByteArrayInputStream(bytes, (int) layout.readFrom(start), bytes.length) {
                @Override
                public synchronized int read(byte[] into, int offset, int length) {
                    return super.read(into, offset, Math.min(length, bufferBytes + pos % 3));
                }
            };
            LineReader reader =
                    new LineReader(in, layout, start, Math.min(start + splitBytes, bytes.length), bufferBytes);
            while (reader.next()) {
                Text line = reader.line();
                lines.add(reader.offset() + ":" + new String(line.array(), line.offset(), line.length(), ISO_8859_1));
            }
        }
        return lines;
    }

    private static void assertReadsAtEverySize(String text, String delimiter, String... expected) throws IOException {
        for (int split = 1; split <= text.length() + 1; split++) {
            for (int buffer = 1; buffer <= text.length() + 1; buffer++) {
                assertThat(read(text, delimiter, Long.MAX_VALUE, split, buffer))
                        .as("split %d, buffer %d", split, buffer)
                        .containsExactly(expected);
            }
        }
    }

    @Test
    void aDelimiterAcrossASplitEndsOneRecord() throws IOException {
        assertReadsAtEverySize("k1#;#k2##;#k3#;", "#;#", "0:k1", "5:k2#", "11:k3#;");
        assertReadsAtEverySize("p;;;q;;r", ";;", "0:p", "3:;q", "7:r");
        assertReadsAtEverySize("a<<>b<><>c<", "<>", "0:a<", "4:b", "7:", "9:c<");
    }

    @Test
    void aCarriageReturnAndLineFeedAreOneLineEnd() throws IOException {
        assertReadsAtEverySize("b\r\na\r\n\r\nc\rd\n", "", "0:b", "3:a", "6:", "8:c", "10:d");
    }

    @Test
    void aByteOrderMarkIsDroppedOnlyAtTheStart() throws IOException {
        assertReadsAtEverySize(BOM + "a\n" + BOM + "b", "", "0:a", "5:" + BOM + "b");
        assertReadsAtEverySize(BOM, "");
        assertReadsAtEverySize(BOM + "\n", "", "0:");
    }

    @Test
    void aLineIsSkippedFromTheMaximumLengthOnWithItsTerminator() throws IOException {
        assertThat(read("abc\nabcd\nab\r\nabc\r\nabcd", "", 5, 100, 2)).containsExactly("0:abc", "9:ab", "18:abcd");
    }

    @Test
    void agreesWithARegularExpressionOnRandomBytes() throws IOException {
        List<String> delimiters = List.of("", "", "", "a", "ab", "aa", "aba", "aab", "\r\n", "\n\n");
        for (int seed = 0; seed < 30_000; seed++) {
            Random random = new Random(seed);
            String alphabet = random.nextBoolean() ? "ab\r\n" : "ab\r\n\0\t\u000b\f\u008a\u008d\u00ffxxxxxxxxxxxxxx";
            StringBuilder text = new StringBuilder(random.nextInt(8) == 0 ? BOM : "");
            random.ints(random.nextInt(80), 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
            String delimiter = delimiters.get(random.nextInt(delimiters.size()));
            long maxLength = random.nextInt(3) == 0 ? 1 + random.nextInt(12) : Long.MAX_VALUE;

            assertThat(read(text.toString(), delimiter, maxLength, 1 + random.nextInt(40), 1 + random.nextInt(40)))
                    .as("seed %d", seed)
                    .isEqualTo(oracle(text.toString(), delimiter, maxLength));
        }
    }

    private static List<String> oracle(String text, String delimiter, long maxLength) {
        Matcher ends = Pattern.compile(delimiter.isEmpty() ? "\r\n|\r|\n" : Pattern.quote(delimiter))
                .matcher(text);
        List<String> lines = new ArrayList<>();
        int first = text.startsWith(BOM) ? BOM.length() : 0;
        for (int start = first; start < text.length(); ) {
            boolean ended = ends.find(start);
            int next = ended ? ends.end() : text.length();
            if (next - start < maxLength) {
                lines.add((start == first ? 0 : start) + ":" + text.substring(start, ended ? ends.start() : next));
            }
            start = next;
        }
        return lines;
    }
}
