package io.ringsort.codec;

import static io.ringsort.codec.Wire.decode;
import static io.ringsort.codec.Wire.encode;
import static io.ringsort.codec.Wire.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected bytes and hashes are those of Hadoop's Writables. */
class WireFormatTest {
    @ParameterizedTest
    @CsvSource({
        "0, 00",
        "127, 7f",
        "128, 8f80",
        "256, 8e0100",
        "-1, ff",
        "-112, 90",
        "-113, 8770",
        "-257, 860100",
        "2147483647, 8c7fffffff",
        "9223372036854775807, 887fffffffffffffff",
        "-9223372036854775808, 807fffffffffffffff"
    })
    void variableLengthIntegersHaveHadoopsBytes(long value, String bytes) {
        assertBytes(Codecs.VLONG, value, bytes);
        if (value == (int) value) {
            assertBytes(Codecs.VINT, (int) value, bytes);
        } else {
            assertThatThrownBy(() -> decode(Codecs.VINT, hex(bytes))).isInstanceOf(CodecException.class);
        }
    }

    @Test
    void otherTypesHaveHadoopsBytes() {
        assertBytes(Codecs.STRING, "", "00");
        assertBytes(Codecs.STRING, "é\uD840\uDC00", "06c3a9f0a08080");
        assertBytes(Codecs.TEXT, Text.of("a".repeat(128)), "8f80" + "61".repeat(128));
        assertBytes(Codecs.TEXT, new Text().set(hex("ff00"), 0, 2), "02ff00");
        assertBytes(Codecs.BYTES, hex("ff"), "00000001ff");
        assertBytes(Codecs.BOOLEAN, true, "01");
        assertBytes(Codecs.BOOLEAN, false, "00");
        assertBytes(Codecs.BYTE, (byte) -2, "fe");
        assertBytes(Codecs.SHORT, (short) -2, "fffe");
        assertBytes(Codecs.INT, 258, "00000102");
        assertBytes(Codecs.LONG, 1L << 32, "0000000100000000");
        assertBytes(Codecs.FLOAT, 1f, "3f800000");
        assertBytes(Codecs.DOUBLE, -0.0, "8000000000000000");
        assertBytes(Codecs.NOTHING, Nothing.NOTHING, "");
    }

    @Test
    void everyNanIsWrittenAsOne() {
        assertThat(encode(Codecs.FLOAT, Float.intBitsToFloat(-1))).isEqualTo(hex("7fc00000"));
        assertThat(encode(Codecs.DOUBLE, Double.longBitsToDouble(-1))).isEqualTo(hex("7ff8000000000000"));
    }

    @Test
    void hashesAreHadoops() {
        assertThat(List.of("", "a", "é")).map(Codecs.STRING::hash).containsExactly(1, 128, -1017);
        assertThat(List.of("", "a", "é")).map(Text::of).map(Codecs.TEXT::hash).containsExactly(1, 128, -1017);
        assertThat(Codecs.BYTES.hash(hex("ff"))).isEqualTo(30);
        assertThat(List.of(true, false)).map(Codecs.BOOLEAN::hash).containsExactly(0, 1);
        assertThat(Codecs.BYTE.hash((byte) -2)).isEqualTo(-2);
        assertThat(Codecs.SHORT.hash((short) -2)).isEqualTo(-2);
        assertThat(Codecs.INT.hash(-7)).isEqualTo(-7);
        assertThat(Codecs.VINT.hash(-7)).isEqualTo(-7);
        assertThat(List.of(1L << 32, -1L)).map(Codecs.LONG::hash).containsExactly(0, -1);
        assertThat(List.of(1L << 32, -1L)).map(Codecs.VLONG::hash).containsExactly(0, -1);
        assertThat(Codecs.FLOAT.hash(1f)).isEqualTo(0x3f800000);
        assertThat(List.of(1.0, 0.1)).map(Codecs.DOUBLE::hash).containsExactly(0, 0x9999999a);
        assertThat(Codecs.NOTHING.hash(Nothing.NOTHING)).isZero();
    }

    @Test
    void aUsersCodecHashesItsBytes() {
        Codec<Integer> codec = Codecs.of(Integer.class, (value, out) -> out.writeInt(value), Decoder::readInt);
        assertThat(codec.hash(0x01ff0280)).isEqualTo(Arrays.hashCode(hex("01ff0280")));
    }

    @ParameterizedTest
    @MethodSource("io.ringsort.codec.Sample#builtIn")
    <T> void valuesComeBackWhicheverWayTheyAreOrderedOrRead(Sample<T> sample) {
        Codec<T> reversed = sample.codec().reversed();
        T spare = decode(sample.codec(), encode(sample.codec(), sample.take(1).get(0)));
        for (T value : sample.take(1000)) {
            byte[] bytes = encode(sample.codec(), value);
            ByteSource source = Wire.source(bytes);
            assertThat(source.decode(sample.codec())).isEqualTo(value);
            assertThat(source.remaining()).isZero();
            assertThat(readReusing(reversed, bytes, spare)).isEqualTo(value);
            assertThat(encode(reversed, value)).isEqualTo(bytes);
            assertThat(reversed.hash(value)).isEqualTo(sample.codec().hash(value));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uD840", "a\uDC00", "\uDC00\uD840", "\uD840\uDC00\uDC00", "\uD840?"})
    void halfASurrogatePairIsRefused(String broken) {
        assertThatThrownBy(() -> encode(Codecs.STRING, broken))
                .isInstanceOf(CodecException.class)
                .hasMessageContaining("surrogate");
    }

    @Test
    void anEncoderAndADecoderAgreeWithTheJdksDataStreams() throws IOException {
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        writeEverything(new DataOutputStream(expected));
        ByteSink sink = new ByteSink(0);
        writeEverything(sink);
        assertThat(Arrays.copyOf(sink.array(), sink.length())).isEqualTo(expected.toByteArray());

        Decoder in = Wire.source(expected.toByteArray());
        assertThat(in.readUnsignedByte()).isEqualTo(0xfe);
        assertThat(in.readUnsignedShort()).isEqualTo(0xfffe);
        assertThat(in.readChar()).isEqualTo('中');
        assertThat(in.readUTF()).isEqualTo("\0é\uD840");
        assertThat(List.of(in.readLine(), in.readLine(), in.readLine(), in.readLine()))
                .containsExactly("a", "b", "", "c");
        assertThat(in.readChar()).isEqualTo('é');
        assertThat(in.skipBytes(-1)).isZero();
        assertThat(in.skipBytes(100)).isEqualTo(2);
        assertThat(in.readLine()).isNull();
    }

    @Test
    void anEncoderCopiesARangeOfAnyKindOfBuffer() {
        byte[] bytes = hex("000102030405");
        ByteBuffer direct = ByteBuffer.allocateDirect(6).put(bytes);
        for (DirectBuffer buffer : List.of(
                new UnsafeBuffer(bytes, 1, 4),
                new UnsafeBuffer(ByteBuffer.wrap(bytes).slice(1, 4)),
                new UnsafeBuffer(direct, 1, 4))) {
            ByteSink sink = new ByteSink();
            sink.write(buffer, 1, 2);
            assertThatThrownBy(() -> sink.write(buffer, 1, 4)).isInstanceOf(IndexOutOfBoundsException.class);
            assertThat(Arrays.copyOf(sink.array(), sink.length())).isEqualTo(hex("0203"));
        }
    }

    @Test
    void aCodecsCheckedFailureKeepsItsCauseAndNamesTheType() {
        IOException cause = new IOException("no");
        Codec<String> codec = Codecs.of(
                String.class,
                (value, out) -> {
                    throw cause;
                },
                in -> {
                    throw cause;
                });
        for (Runnable call : List.<Runnable>of(() -> encode(codec, ""), () -> decode(codec, hex("")))) {
            assertThatThrownBy(call::run)
                    .isInstanceOf(CodecException.class)
                    .hasMessageContaining("java.lang.String")
                    .hasCause(cause);
        }
    }

    private static void writeEverything(DataOutput out) throws IOException {
        out.writeByte(0x1fe);
        out.writeShort(0x1fffe);
        out.writeChar('中');
        out.writeUTF("\0é\uD840");
        out.writeBytes("a\r\nb\r\rc\n");
        out.writeChars("éz");
    }

    private static <T> T readReusing(Codec<T> codec, byte[] bytes, T spare) {
        return decode(Codecs.of(codec.type(), codec::write, in -> codec.readReusing(in, spare)), bytes);
    }

    private static <T> void assertBytes(Codec<T> codec, T value, String bytes) {
        assertThat(encode(codec, value)).isEqualTo(hex(bytes));
        assertThat(decode(codec, hex(bytes))).isEqualTo(value);
    }
}
