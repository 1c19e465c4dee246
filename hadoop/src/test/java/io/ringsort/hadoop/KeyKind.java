package io.ringsort.hadoop;

import io.ringsort.hadoop.UserKeys.Event;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.hadoop.io.AvroKeyComparator;
import org.apache.avro.hadoop.io.AvroSerialization;
import org.apache.avro.mapred.AvroKey;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.JavaSerializationComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;

/** A key class with a comparator, random keys that often tie, and the path that should sort them. */
enum KeyKind {
    TEXT(Path.RADIX, random -> new Text(bytes(random))),
    BYTES(Path.RADIX, random -> new BytesWritable(bytes(random))),
    BOOLEAN(Path.RADIX, random -> new BooleanWritable(random.nextBoolean())),
    BYTE(Path.RADIX, random -> new ByteWritable((byte) random.nextInt())),
    SHORT(Path.RADIX, random -> new ShortWritable((short) random.nextInt())),
    INT(Path.RADIX, random -> new IntWritable((int) number(random))),
    LONG(Path.RADIX, random -> new LongWritable(number(random))),
    DECREASING_LONG(Path.RADIX, LongWritable.DecreasingComparator.class, random -> new LongWritable(number(random))),
    FLOAT(Path.RADIX, random -> new FloatWritable((float) real(random))),
    DOUBLE(Path.RADIX, random -> new DoubleWritable(real(random))),
    VINT(Path.RADIX, random -> new VIntWritable((int) number(random))),
    VLONG(Path.RADIX, random -> new VLongWritable(number(random))),
    MD5(Path.RADIX, random -> MD5Hash.digest(bytes(random))),
    NULL(Path.RADIX, random -> NullWritable.get()),
    TEXT_SUBCLASS(Path.RADIX, Text.Comparator.class, random -> {
        Text name = new UserKeys.Name();
        name.set(bytes(random));
        return name;
    }),
    COMPARATOR_SUBCLASS(Path.RAW, UserKeys.DescendingText.class, random -> new Text(bytes(random))),
    BUILT_IN_ON_FIRST_FIELD(Path.STATELESS, IntWritable.Comparator.class, random -> event(new Event(), random)),
    RAW_COMPARATOR(Path.RAW, UserKeys.RawEventOrder.class, random -> event(new Event(), random)),
    REGISTERED(Path.RAW, random -> event(new UserKeys.RegisteredEvent(), random)),
    REGISTERED_WITH_DELEGATE(Path.RAW, random -> event(new UserKeys.DelegatingEvent(), random)),
    REGISTERED_WITH_STATE(Path.RAW, random -> event(new UserKeys.ScratchEvent(), random)),
    STATIC_STATE(Path.RAW, UserKeys.StaticScratchOrder.class, random -> event(new Event(), random)),
    KEY_FIELDS(Path.RADIX, KeyFieldBasedComparator.class, random -> fields(random, "")),
    /** The first number of another style comes after some spills. */
    KEY_FIELDS_OF_TWO_STYLES(
            Path.RADIX, KeyFieldBasedComparator.class, random -> fields(random, random.nextInt(1500) == 0 ? ".0" : "")),
    KEY_FIELDS_SUBCLASS(Path.RAW, UserKeys.OwnKeyFields.class, random -> fields(random, "")),
    COMPARE_TO(Path.DECODED, random -> event(new Event(), random)),
    CASTS_ITS_STREAMS(Path.DECODED, random -> event(new UserKeys.CastingEvent(), random)),
    OBJECT_COMPARATOR(Path.DECODED, UserKeys.ByGroup.class, random -> event(new Event(), random)),
    SOME_LARGE_OBJECTS(Path.DECODED, random -> {
        UserKeys.Blob blob = new UserKeys.Blob();
        blob.bytes = random.nextInt(100) == 0 ? new byte[random.nextInt(2000)] : bytes(random);
        return blob;
    }),
    JAVA_SERIALIZATION(Path.DECODED, JavaSerializationComparator.class, random -> "word" + number(random)),
    AVRO(Path.STATELESS, AvroKeyComparator.class, random -> new AvroKey<>(List.of(number(random) % 5, number(random))));

    /** What the task's log says. */
    enum Path {
        RADIX("radix path: .* is a built-in order"),
        STATELESS("comparison path: .* compares bytes in its own way; ring"),
        RAW(
                "comparison path: .* compares bytes in its own way; one call at a time, unless ringsort.threadsafe=true; ring"),
        DECODED(
                "comparison path: .* each key is deserialized ahead; one call at a time, unless ringsort.threadsafe=true; ring");

        final String pattern;

        Path(String pattern) {
            this.pattern = pattern;
        }
    }

    private static final double[] EDGES = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, -Double.MAX_VALUE
    };

    final Path path;
    final Function<Random, Object> keys;
    private final Class<?> comparator;

    KeyKind(Path path, Function<Random, Object> keys) {
        this(path, null, keys);
    }

    KeyKind(Path path, Class<?> comparator, Function<Random, Object> keys) {
        this.path = path;
        this.comparator = comparator;
        this.keys = keys;
    }

    JobConf job(Class<?> valueClass) {
        JobConf job = MapAttempt.job(keys.apply(new Random(0)).getClass(), valueClass);
        job.set("io.serializations", job.get("io.serializations") + "," + JavaSerialization.class.getName());
        job.set(KeyFieldBasedComparator.COMPARATOR_OPTIONS, "-k2,2nr -k1,1");
        if (this == AVRO) {
            Schema longs = Schema.createArray(Schema.create(Schema.Type.LONG));
            AvroSerialization.addToConfiguration(job);
            AvroSerialization.setKeyWriterSchema(job, longs);
            AvroSerialization.setKeyReaderSchema(job, longs);
        }
        if (comparator != null) {
            job.set(MRJobConfig.KEY_COMPARATOR, comparator.getName());
        }
        return job;
    }

    /** Short strings of awkward bytes, some behind a prefix that is longer than a key word. */
    static byte[] bytes(Random random) {
        byte[] alphabet = {0, 'a', 0x7f, (byte) 0x80, (byte) 0xff};
        int prefix = random.nextInt(4) == 0 ? random.nextInt(150) : 0;
        byte[] bytes = new byte[prefix + random.nextInt(6)];
        for (int i = prefix; i < bytes.length; i++) {
            bytes[i] = alphabet[random.nextInt(alphabet.length)];
        }
        return bytes;
    }

    static long number(Random random) {
        return random.nextLong() >> random.nextInt(Long.SIZE);
    }

    static double real(Random random) {
        return random.nextInt(10) == 0 ? EDGES[random.nextInt(EDGES.length)] : number(random) / 16.0;
    }

    private static Text fields(Random random, String fraction) {
        return new Text("f" + random.nextInt(5) + "\t" + (random.nextInt(400) - 200) + fraction);
    }

    private static Event event(Event key, Random random) {
        return key.set(random.nextInt(200) - 100, random.nextInt(100) - 50);
    }
}
