package io.ringsort.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.codec.RecordCodecTest.Everything;
import io.ringsort.codec.internal.ByteSource;
import java.net.URI;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MalformedBytesTest {
    private static final long MAX_ALLOCATION = 1 << 20;
    private static final byte[] LENGTH_BYTES = Wire.hex("007f80848788898c8d8f90ff");

    private record Link(URI to, Date at, Object[] notes, Link next) {}

    private static Link link(Random random) {
        Object[] notes = {Sample.string(random), List.of(Sample.number(random)), new int[] {1}};
        Link next = random.nextInt(3) == 0 ? link(random) : null;
        return new Link(URI.create("a:" + random.nextInt()), new Timestamp(random.nextInt()), notes, next);
    }

    static List<Sample<?>> samples() {
        List<Sample<?>> samples = new ArrayList<>(Sample.builtIn());
        Codec<String> utf = Codecs.of(String.class, (value, out) -> out.writeUTF(value), Decoder::readUTF);
        samples.add(new Sample<>("readUTF", utf, Sample::string, null));
        samples.add(new Sample<>(
                "record", Codecs.ofRecord(Everything.class, "place", "-bytes"), RecordCodecTest::everything, null));
        samples.add(new Sample<>("class", Codecs.ofClass(Link.class, "-at"), MalformedBytesTest::link, null));
        return samples;
    }

    @ParameterizedTest
    @MethodSource("samples")
    <T> void aValueThatIsCutShortIsRefused(Sample<T> sample) {
        for (T value : sample.take(10)) {
            byte[] whole = Wire.encode(sample.codec(), value);
            for (int length = 0; length < whole.length; length++) {
                byte[] cut = Arrays.copyOf(whole, length);
                assertThatThrownBy(() -> Wire.decode(sample.codec(), cut)).isInstanceOf(CodecException.class);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    <T> void damagedBytesAreReadWithinTheirRangeOrRefused(Sample<T> sample) {
        fuzz(sample, bytes -> {
            ByteSource source = Wire.source(bytes);
            source.decode(sample.codec());
            assertThat(source.remaining()).isBetween(0, bytes.length);
        });
    }

    @ParameterizedTest
    @MethodSource("samples")
    <T> void damagedKeysEqualThemselvesOrAreRefused(Sample<T> sample) {
        RawComparator order = sample.codec().comparator();
        fuzz(sample, bytes -> assertThat(Wire.compare(order, bytes, bytes)).isZero());
    }

    private static <T> void fuzz(Sample<T> sample, Consumer<byte[]> reader) {
        Random random = new Random(1);
        List<T> values = sample.take(2000);
        reader.accept(Wire.encode(sample.codec(), values.get(0))); // loads the classes
        for (T value : values) {
            byte[] bytes = damage(Wire.encode(sample.codec(), value), random);
            Throwable[] thrown = new Throwable[1];
            long allocated = Allocation.of(() -> thrown[0] = catchThrowable(() -> reader.accept(bytes)));
            String input = HexFormat.of().formatHex(bytes);
            assertThat(allocated).as(input).isLessThan(MAX_ALLOCATION);
            if (thrown[0] != null) {
                assertThat(thrown[0]).as(input).isInstanceOf(CodecException.class);
            }
        }
    }

    /** Changes the length, and overwrites bytes, mostly at the front and with those that make large lengths. */
    private static byte[] damage(byte[] whole, Random random) {
        byte[] bytes = Arrays.copyOf(whole, random.nextBoolean() ? whole.length : random.nextInt(whole.length + 10));
        for (int hits = random.nextInt(1, 5); hits > 0 && bytes.length > 0; hits--) {
            int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 3));
            bytes[at] =
                    random.nextBoolean() ? (byte) random.nextInt() : LENGTH_BYTES[random.nextInt(LENGTH_BYTES.length)];
        }
        return bytes;
    }
}
