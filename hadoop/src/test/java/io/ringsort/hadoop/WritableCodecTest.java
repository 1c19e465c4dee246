package io.ringsort.hadoop;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.Sorter;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.RecordInput;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SortedMapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The codec is judged by Hadoop's own serialization, comparators and partitioner. */
class WritableCodecTest {
    /** Sorts by {@code compareTo}, casts its streams as some frameworks' keys do, and has no {@code hashCode}. */
    static class Plain implements WritableComparable<Plain> {
        int number;

        @Override
        public void write(DataOutput out) throws IOException {
            ((DataOutputStream) out).writeInt(number);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            number = ((DataInputBuffer) in).readInt();
        }

        @Override
        public int compareTo(Plain other) {
            return Integer.compare(number, other.number);
        }
    }

    /** Its registered comparator is descending, and decodes into objects that all its callers share. */
    static final class Raw extends Plain {
        static {
            WritableComparator.define(Raw.class, new WritableComparator(Raw.class, true) {
                @Override
                public int compare(
                        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
                    return super.compare(right, rightAt, rightLength, left, leftAt, leftLength);
                }
            });
        }
    }

    /** Its registered comparator orders objects by their last digit first. */
    static final class Decoded extends Plain {
        static {
            WritableComparator.define(Decoded.class, new WritableComparator(Decoded.class, true) {
                @Override
                public int compare(WritableComparable left, WritableComparable right) {
                    return Comparator.<Plain>comparingInt(key -> key.number % 10)
                            .thenComparing(Comparator.naturalOrder())
                            .compare((Plain) left, (Plain) right);
                }
            });
        }
    }

    record Keys<T extends WritableComparable<?>>(Class<T> type, boolean radix, Function<Random, T> next) {}

    private static <T extends Plain> Keys<T> own(Class<T> type, Supplier<T> empty) {
        return new Keys<>(type, false, random -> {
            T key = empty.get();
            key.number = random.nextInt(-500, 500);
            return key;
        });
    }

    static Stream<Keys<?>> keys() {
        return Stream.of(
                new Keys<>(Text.class, true, random -> new Text("é" + random.nextInt(1000))),
                new Keys<>(
                        BytesWritable.class,
                        true,
                        random -> new BytesWritable(
                                BigInteger.valueOf(random.nextInt(-500, 500)).toByteArray())),
                new Keys<>(LongWritable.class, true, random -> new LongWritable(random.nextLong())),
                new Keys<>(
                        VLongWritable.class,
                        true,
                        random -> new VLongWritable(random.nextLong() >> random.nextInt(64))),
                new Keys<>(DoubleWritable.class, true, random -> new DoubleWritable(random.nextGaussian())),
                new Keys<>(NullWritable.class, true, random -> NullWritable.get()),
                own(Plain.class, Plain::new),
                own(Raw.class, Raw::new),
                own(Decoded.class, Decoded::new));
    }

    private static byte[] bytes(Writable value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            value.write(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static String hex(Writable value) {
        return HexFormat.of().formatHex(bytes(value));
    }

    /** A job compares on several threads at once, and fails if a group is divided among its reducers. */
    @ParameterizedTest
    @MethodSource("keys")
    <T extends WritableComparable<?>> void aJobSortsAndPartitionsAsHadoopDoes(Keys<T> kind, @TempDir Path directory)
            throws IOException {
        Random random = new Random(7);
        List<T> keys =
                Stream.generate(() -> kind.next().apply(random)).limit(3000).toList();
        Codec<T> codec = WritableCodec.of(kind.type());
        for (int file = 0; file < 3; file++) {
            Files.write(
                    directory.resolve("in" + file),
                    IntStream.range(1000 * file, 1000 * file + 1000)
                            .mapToObj(Integer::toString)
                            .toList());
        }

        LocalRunner.run(Job.reading(TextInput.of(directory + "/in*"))
                .map(codec, Codecs.INT, (offset, line, out) -> {
                    int index = Integer.parseInt(line.toString());
                    out.emit(keys.get(index), index);
                })
                .<String, Integer>reduce((key, indexes, out) -> indexes.forEach(index -> out.emit(hex(key), index)))
                .reducers(3)
                .writing(TextOutput.to(directory + "/out"))
                .settings(SortSettings.defaults().threads(3).sortMb(1)));

        WritableComparator hadoops = WritableComparator.get(kind.type());
        List<byte[]> encoded = keys.stream().map(WritableCodecTest::bytes).toList();
        List<Integer> sorted = IntStream.range(0, keys.size())
                .boxed()
                .sorted(comparing(
                        encoded::get, (left, right) -> hadoops.compare(left, 0, left.length, right, 0, right.length)))
                .toList();
        for (int part = 0; part < 3; part++) {
            int wanted = part;
            assertThat(Files.readAllLines(directory.resolve("out/part-r-0000" + part)))
                    .isEqualTo(sorted.stream()
                            .filter(index -> new HashPartitioner<>()
                                            .getPartition(
                                                    keys.get(index) instanceof Plain
                                                            ? new BytesWritable(encoded.get(index))
                                                            : keys.get(index),
                                                    0,
                                                    3)
                                    == wanted)
                            .map(index -> hex(keys.get(index)) + "\t" + index)
                            .toList());
        }
        assertThat(KeyOrder.of(codec.comparator()) instanceof OpaqueOrder).isEqualTo(!kind.radix());
    }

    /** Hadoop's {@code SortedMapWritable} adds what it reads to what it holds. */
    @Test
    @SuppressWarnings({"unchecked", "rawtypes"})
    void theIdentityReducerLeavesNothingOfOneValueInTheNext(@TempDir Path directory) throws IOException {
        Files.write(directory.resolve("in"), List.of("a", "b"));
        Codec<SortedMapWritable<Text>> maps = WritableCodec.of((Class) SortedMapWritable.class);

        LocalRunner.run(Job.reading(TextInput.of(directory + "/in"))
                .map(Codecs.LONG, maps, (offset, line, out) -> {
                    SortedMapWritable<Text> map = new SortedMapWritable<>();
                    map.put(new Text(line.toString()), NullWritable.get());
                    out.emit(offset, map);
                })
                .reduce(Reducer.identity())
                .writing(DividedOutput.of(
                        TextOutput.to(directory + "/out"),
                        (Long offset, SortedMapWritable<Text> map) ->
                                map.keySet().toString())));

        assertThat(directory.resolve("out").toFile().list()).containsExactlyInAnyOrder("[a]", "[b]", "_SUCCESS");
    }

    /** Its registered comparator takes its direction from the configuration. */
    static final class Directed extends Plain {
        static {
            WritableComparator.define(Directed.class, new WritableComparator(Directed.class) {
                @Override
                public int compare(
                        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
                    return getConf().getInt("direction", 0)
                            * Integer.compare(readInt(left, leftAt), readInt(right, rightAt));
                }
            });
        }
    }

    /** Hadoop has one instance of the comparator, and gives it the configuration of whoever asked last. */
    @Test
    void eachCodecKeepsTheConfigurationThatItWasGiven() {
        Configuration conf = HadoopJobs.defaults();
        conf.setInt("direction", 1);
        Codec<Directed> ascending = WritableCodec.of(Directed.class, conf);
        conf.setInt("direction", -1);
        Codec<Directed> descending = WritableCodec.of(Directed.class, conf);
        UnsafeBuffer one = new UnsafeBuffer(new byte[] {0, 0, 0, 1});
        UnsafeBuffer two = new UnsafeBuffer(new byte[] {0, 0, 0, 2});

        assertThat(ascending.comparator().compare(one, two)).isNegative();
        assertThat(descending.comparator().compare(one, two)).isPositive();
    }

    /** It is no key, and reads its length from its configuration. */
    static final class Fixed extends Configured implements Writable {
        byte[] bytes;

        @Override
        public void write(DataOutput out) throws IOException {
            out.write(bytes);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            bytes = new byte[getConf().getInt("length", 0)];
            in.readFully(bytes);
        }
    }

    @Test
    void aValueGetsItsConfigurationAndReadsOnlyItsOwnBytes() {
        Configuration conf = HadoopJobs.defaults();
        conf.setInt("length", 2);
        Codec<Fixed> codec = WritableCodec.of(Fixed.class, conf);
        ByteSource in = new ByteSource().wrap(new byte[] {9, 1, 2, 3, 4, 5, 9}, 1, 5);

        assertThat(in.decode(codec).bytes).containsExactly(1, 2);
        assertThat(in.decode(codec).bytes).containsExactly(3, 4);
        assertThatThrownBy(() -> in.decode(codec)).isInstanceOf(CodecException.class);
        assertThatThrownBy(codec::comparator).hasMessageContaining("no order");
    }

    @Test
    void aSorterKeepsWritablesInARecordFile(@TempDir Path directory) {
        Codec<Raw> codec = WritableCodec.of(Raw.class);
        try (Sorter<Raw, Text> sorter =
                Sorter.of(codec, WritableCodec.of(Text.class)).open()) {
            Raw key = new Raw();
            for (; key.number < 3; key.number++) {
                sorter.add(key, new Text("v" + key.number));
            }
            sorter.sorted().saveTo(directory.resolve("saved"));
        }

        LocalRunner.run(Job.reading(RecordInput.of(directory + "/saved", codec, WritableCodec.of(Text.class)))
                .map(Codecs.INT, Codecs.STRING, (key, value, out) -> out.emit(key.number, value.toString()))
                .writing(TextOutput.to(directory + "/out")));

        assertThat(directory.resolve("out/part-m-00000")).hasContent("2\tv2\n1\tv1\n0\tv0\n");
    }

    @Test
    void whatCouldNotBeReadBackIsRefused() {
        assertThatThrownBy(() -> new ByteSink().encode(WritableCodec.of(Plain.class), new Raw()))
                .isInstanceOf(CodecException.class)
                .hasMessageContaining("read back");
        assertThatThrownBy(() -> WritableCodec.of(ArrayWritable.class)).hasMessageContaining("no constructor");
        assertThatThrownBy(() -> WritableCodec.of(Text.class).orderedBy(RawComparators.LONG))
                .hasMessageContaining("TEXT");
    }
}
