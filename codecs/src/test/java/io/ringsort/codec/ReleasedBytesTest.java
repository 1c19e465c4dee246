package io.ringsort.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.chronicle.ChronicleCodecs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.List;
import java.util.function.Function;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.bytes.BytesIn;
import net.openhft.chronicle.bytes.BytesMarshallable;
import net.openhft.chronicle.bytes.BytesOut;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The jars of release 1.0.0 wrote the values below into {@link #STORED}, a line each: the codec's name, the value's hash,
 * and its bytes in hex. Never write that file again.
 */
class ReleasedBytesTest {
    private static final Path STORED = Path.of("src/test/resources/1.0.0/codecs.tsv");

    /** @param contents what of a value to compare */
    record Values<T>(String name, Codec<T> codec, List<T> values, Function<T, ?> contents) {
        @SafeVarargs
        static <T> Values<T> of(String name, Codec<T> codec, T... values) {
            return new Values<>(name, codec, List.of(values), value -> value);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    record Primitives(boolean z, byte b, short s, char c, int i, long j, float f, double d) {}

    record Boxes(Boolean z, Byte b, Short s, Character c, Integer i, Long j, Float f, Double d) {}

    record Visit(String site, long time, Text user) {}

    record Nested(DayOfWeek day, Visit visit) {}

    record Blob(byte[] bytes) {}

    record Empty() {}

    static final class Trade implements BytesMarshallable {
        long time;
        String symbol = "";

        static Trade of(long time, String symbol) {
            Trade trade = new Trade();
            trade.time = time;
            trade.symbol = symbol;
            return trade;
        }

        @Override
        public void writeMarshallable(BytesOut<?> out) {
            out.writeLong(time).writeUtf8(symbol);
        }

        @Override
        public void readMarshallable(BytesIn<?> in) {
            time = in.readLong();
            symbol = in.readUtf8();
        }
    }

    static List<Values<?>> everyCodec() {
        byte[] edges = {0, 1, 0x7f, (byte) 0x80, (byte) 0xff};
        String wide = "\0é中\uD840\uDC00";
        Visit visit = new Visit("example.org", -2, Text.of(wide));
        return List.of(
                Values.of("TEXT", Codecs.TEXT, Text.of(""), new Text().wrap(edges, 0, 5), Text.of("t".repeat(128))),
                Values.of("STRING", Codecs.STRING, "", wide, "s".repeat(127), "s".repeat(256)),
                Values.of("BYTES", Codecs.BYTES, new byte[0], edges),
                Values.of("BOOLEAN", Codecs.BOOLEAN, false, true),
                Values.of("BYTE", Codecs.BYTE, Byte.MIN_VALUE, (byte) 0, Byte.MAX_VALUE),
                Values.of("SHORT", Codecs.SHORT, Short.MIN_VALUE, (short) 258, Short.MAX_VALUE),
                Values.of("INT", Codecs.INT, Integer.MIN_VALUE, -1, 0x01020304, Integer.MAX_VALUE),
                Values.of("LONG", Codecs.LONG, Long.MIN_VALUE, -1L, 0x0102030405060708L, Long.MAX_VALUE),
                Values.of("FLOAT", Codecs.FLOAT, Float.NEGATIVE_INFINITY, -0f, Float.MIN_VALUE, 0.1f, Float.NaN),
                Values.of("DOUBLE", Codecs.DOUBLE, Double.NEGATIVE_INFINITY, -0d, Double.MIN_VALUE, 0.1, Double.NaN),
                Values.of("VINT", Codecs.VINT, Integer.MIN_VALUE, -257, -113, -112, 127, 128, 256, Integer.MAX_VALUE),
                Values.of("VLONG", Codecs.VLONG, Long.MIN_VALUE, -113L, -112L, 127L, 128L, 1L << 32, Long.MAX_VALUE),
                Values.of("NOTHING", Codecs.NOTHING, Nothing.NOTHING),
                Values.of("reversed", Codecs.LONG.reversed(), 258L),
                Values.of(
                        "primitives",
                        Codecs.ofRecord(Primitives.class),
                        new Primitives(true, (byte) -2, (short) -3, '\uff0c', -4, -5, 0.5f, -0.25)),
                Values.of(
                        "boxes",
                        Codecs.ofRecord(Boxes.class),
                        new Boxes(false, (byte) 2, (short) 3, 'c', 4, 5L, -0.5f, 0.25)),
                Values.of("ordered", Codecs.ofRecord(Visit.class, "user", "-time"), visit),
                Values.of("nested", Codecs.ofRecord(Nested.class), new Nested(DayOfWeek.SUNDAY, visit)),
                Values.of("empty", Codecs.ofRecord(Empty.class), new Empty()),
                new Values<>("blob", Codecs.ofRecord(Blob.class), List.of(new Blob(edges)), Blob::bytes),
                new Values<>(
                        "Chronicle bytes",
                        ChronicleCodecs.BYTES,
                        List.of(Bytes.wrapForRead(new byte[0]), Bytes.wrapForRead(edges)),
                        Bytes::toByteArray),
                new Values<>(
                        "Chronicle marshallable",
                        ChronicleCodecs.ofMarshallable(Trade.class, Trade::new),
                        List.of(Trade.of(-2, "中")),
                        trade -> trade.time + trade.symbol));
    }

    @ParameterizedTest
    @MethodSource("everyCodec")
    <T> void readsWritesAndHashesAsTheReleaseDid(Values<T> expected) throws IOException {
        List<String[]> lines = Files.readAllLines(STORED).stream()
                .map(line -> line.split("\t", -1))
                .filter(fields -> fields[0].equals(expected.name()))
                .toList();
        assertThat(lines).hasSameSizeAs(expected.values());
        for (int i = 0; i < lines.size(); i++) {
            T value = expected.values().get(i);
            byte[] stored = Wire.hex(lines.get(i)[2]);
            Object read = expected.contents().apply(Wire.decode(expected.codec(), stored));

            assertThat(read).isEqualTo(expected.contents().apply(value));
            assertThat(Wire.encode(expected.codec(), value)).isEqualTo(stored);
            assertThat(expected.codec().hash(value)).isEqualTo(Integer.parseInt(lines.get(i)[1]));
        }
    }
}
