package io.ringsort.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringTokenizer;
import org.junit.jupiter.api.Test;

class TextTest {
    private static final byte[] ALPHABET = {' ', '\t', '\n', '\r', '\f', 0, 1, 11, 'I', '`', (byte) 0x89, (byte) 0xa0};

    @Test
    void aViewBehavesAsTheStringOfItsBytes() {
        Random random = new Random(1);
        Text text = new Text();
        Text previous = new Text();
        for (int round = 0; round < 5000; round++) {
            byte[] bytes = new byte[40];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = ALPHABET[random.nextInt(ALPHABET.length)];
            }
            int offset = random.nextInt(8);
            int length = random.nextInt(32);
            String oracle = new String(bytes, offset, length, ISO_8859_1);
            text.wrap(bytes, offset, length);

            List<Object> tokens = new ArrayList<>();
            text.forEachToken(token -> tokens.add(latin1(token)));
            assertThat(tokens).isEqualTo(Collections.list(new StringTokenizer(oracle)));
            int from = random.nextInt(-2, 34);
            assertThat(text.indexOf(bytes[0], from)).isEqualTo(oracle.indexOf(bytes[0] & 0xff, from));
            assertThat(text.hashCode()).isEqualTo(Arrays.hashCode(oracle.getBytes(ISO_8859_1)));
            assertThat(Integer.signum(text.compareTo(previous)))
                    .isEqualTo(Integer.signum(oracle.compareTo(latin1(previous))));
            assertThat(text.equals(previous)).isEqualTo(oracle.equals(latin1(previous)));
            assertThat(previous.set(bytes, offset, length)).isEqualTo(text);
        }
    }

    @Test
    void tokensOfAnyLengthAndAnyBytesAreThoseOfStringTokenizer() {
        Random random = new Random(2);
        for (int round = 0; round < 5000; round++) {
            byte[] bytes = new byte[random.nextInt(200)];
            random.nextBytes(bytes);
            for (int blanks = bytes.length >> random.nextInt(8); blanks > 0; blanks--) {
                bytes[random.nextInt(bytes.length)] = ALPHABET[random.nextInt(5)];
            }
            int offset = random.nextInt(bytes.length + 1);
            int length = bytes.length - offset - (round % 2 == 0 ? 0 : random.nextInt(bytes.length - offset + 1));

            List<Object> tokens = new ArrayList<>();
            new Text().wrap(bytes, offset, length).forEachToken(token -> tokens.add(latin1(token)));
            assertThat(tokens)
                    .isEqualTo(Collections.list(new StringTokenizer(new String(bytes, offset, length, ISO_8859_1))));
        }
    }

    @Test
    void aLentArrayIsNeverWrittenToAndACopySharesNothing() {
        byte[] lent = {'a', 'b'};
        Text text = new Text().wrap(lent, 0, 2);
        Text copy = text.copy();
        text.set(new byte[] {'x'}, 0, 1);
        assertThat(lent).containsExactly('a', 'b');
        lent[0] = 'z';
        assertThat(copy).hasToString("ab");
        assertThat(text).hasToString("x");
    }

    @Test
    void aTextCanBeSetToPartOfItself() {
        Text text = Text.of("中文 text");
        assertThat(text.set(text.array(), 3, 5)).hasToString("文 t");
    }

    @Test
    void tokensCanBePairedInNestedLoops() {
        Text line = Text.of("a b");
        List<String> pairs = new ArrayList<>();
        line.forEachToken(left -> line.forEachToken(right -> pairs.add(left + "" + right)));
        assertThat(pairs).containsExactly("aa", "ab", "ba", "bb");
    }

    @Test
    void bytesThatAreNotUtf8PrintAsReplacements() {
        assertThat(new Text().set(Wire.hex("61ff"), 0, 2)).hasToString("a\uFFFD");
    }

    @Test
    void aRangeOutsideItsArrayIsRefused() {
        assertThatThrownBy(() -> new Text().wrap(new byte[2], 1, 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> new Text().set(new byte[2], 0, Integer.MAX_VALUE))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static String latin1(Text text) {
        return new String(text.array(), text.offset(), text.length(), ISO_8859_1);
    }
}
