package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.agrona.concurrent.UnsafeBuffer;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecsMatchWritablesTest {
    record Twin<T>(
            String name, Codec<T> codec, Function<Random, T> values, Function<T, WritableComparable<?>> writable) {
        byte[] encode(T value) {
            ByteSink out = new ByteSink();
            out.encode(codec, value);
            return Arrays.copyOf(out.array(), out.length());
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static List<Twin<?>> twins() {
        return List.of(
                new Twin<>(
                        "TEXT",
                        Codecs.TEXT,
                        random -> text(KeyKind.bytes(random)),
                        text -> new Text(
                                Arrays.copyOfRange(text.array(), text.offset(), text.offset() + text.length()))),
                new Twin<>("STRING", Codecs.STRING, CodecsMatchWritablesTest::string, Text::new),
                new Twin<>("BYTES", Codecs.BYTES, KeyKind::bytes, BytesWritable::new),
                new Twin<>("BOOLEAN", Codecs.BOOLEAN, Random::nextBoolean, BooleanWritable::new),
                new Twin<>("BYTE", Codecs.BYTE, random -> (byte) random.nextInt(), ByteWritable::new),
                new Twin<>("SHORT", Codecs.SHORT, random -> (short) KeyKind.number(random), ShortWritable::new),
                new Twin<>("INT", Codecs.INT, random -> (int) KeyKind.number(random), IntWritable::new),
                new Twin<>("LONG", Codecs.LONG, KeyKind::number, LongWritable::new),
                new Twin<>("FLOAT", Codecs.FLOAT, random -> (float) KeyKind.real(random), FloatWritable::new),
                new Twin<>("DOUBLE", Codecs.DOUBLE, KeyKind::real, DoubleWritable::new),
                new Twin<>("VINT", Codecs.VINT, random -> (int) KeyKind.number(random), VIntWritable::new),
                new Twin<>("VLONG", Codecs.VLONG, KeyKind::number, VLongWritable::new),
                new Twin<>("NOTHING", Codecs.NOTHING, random -> Nothing.NOTHING, nothing -> NullWritable.get()));
    }

    @Test
    void everyBuiltInCodecHasATwinHere() {
        assertThat(twins().stream().map(Twin::name))
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(Codecs.class.getFields())
                        .map(Field::getName)
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("twins")
    <T> void hasTheBytesOrderAndHashOfItsWritable(Twin<T> twin) throws IOException {
        Random random = new Random(twin.name().hashCode());
        byte[] previous = twin.encode(twin.values().apply(random));
        for (int i = 0; i < 5000; i++) {
            T value = twin.values().apply(random);
            WritableComparable<?> writable = twin.writable().apply(value);
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            writable.write(new DataOutputStream(written));
            byte[] bytes = written.toByteArray();

            assertThat(twin.encode(value)).isEqualTo(bytes);
            assertThat(twin.codec().read(new ByteSource().wrap(bytes, 0, bytes.length)))
                    .isEqualTo(value);
            assertThat(twin.codec().hash(value)).as("hash of %s", writable).isEqualTo(writable.hashCode());
            int ours = twin.codec().comparator().compare(new UnsafeBuffer(previous), new UnsafeBuffer(bytes));
            int hadoops = WritableComparator.get(writable.getClass())
                    .compare(previous, 0, previous.length, bytes, 0, bytes.length);
            assertThat(Integer.signum(ours)).as("order of %s", writable).isEqualTo(Integer.signum(hadoops));
            previous = bytes;
        }
    }

    private static io.ringsort.codec.Text text(byte[] bytes) {
        return new io.ringsort.codec.Text().set(bytes, 0, bytes.length);
    }

    /** Mixes code points whose order in UTF-16 is not their order in UTF-8. */
    private static String string(Random random) {
        int[] alphabet = {0, 'z', 0xe9, 0x4e2d, 0xff0c, 0x20000};
        int[] codePoints = random.ints(random.nextInt(5), 0, alphabet.length)
                .map(i -> alphabet[i])
                .toArray();
        return new String(codePoints, 0, codePoints.length);
    }
}
