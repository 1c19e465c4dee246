package io.ringsort.bench.data;

import static io.ringsort.bench.data.FieldType.INT;
import static io.ringsort.bench.data.FieldType.LONG;
import static io.ringsort.bench.data.FieldType.OBJECT_EVENT;
import static io.ringsort.bench.data.FieldType.RAW_EVENT;
import static io.ringsort.bench.data.FieldType.TEXT;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** A kind of map output: the seven standard ones, the keys of frameworks, then shapes that have made other sorters slow. */
public enum Workload {
    /** 4 M keys of 10 random bytes, partitioned by range, with values of 90 bytes. */
    TERA(TEXT, TEXT),
    /** 15 M words of dict-gcide, in reading order. */
    WORDS(TEXT, INT),
    /** The same, with a user's summing combiner in the old API. */
    WORDS_COMBINE(TEXT, INT),
    /** 4 M keys of about 55 bytes from 200 skewed sites, half of them distinct. */
    URLS(TEXT, INT),
    /** 12 M random longs. */
    LONGS(LONG, LONG),
    /** 6 M keys of a user's int and long, with its own raw comparator. */
    CUSTOM_RAW(RAW_EVENT, LONG),
    /** 3 M of the same keys, with only {@code compareTo}. */
    CUSTOM_OBJECT(OBJECT_EVENT, LONG),

    /** 4 M keys with the bytes of {@link #URLS}, in Hive's {@code HiveKey}. */
    HIVE(FieldType.HIVE_KEY, INT),
    /** The same in HBase's {@code ImmutableBytesWritable}. */
    HBASE(FieldType.HBASE_KEY, INT),
    /** 3 M keys of a name and a count, under {@code KeyFieldBasedComparator} with {@code -k2,2nr -k1,1}. */
    KEY_FIELDS(FieldType.KEY_FIELDS, INT),
    /** 3 M Avro records of a string, an int, and a long in descending order. */
    AVRO(FieldType.AVRO_VISIT, LONG),

    SORTED(TEXT, TEXT),
    REVERSED(TEXT, TEXT),
    EQUAL(TEXT, TEXT),
    SKEWED(TEXT, TEXT),
    PREFIX(TEXT, TEXT);

    public static final List<Workload> STANDARD =
            List.of(TERA, WORDS, WORDS_COMBINE, URLS, LONGS, CUSTOM_RAW, CUSTOM_OBJECT);
    public static final List<Workload> FRAMEWORKS = List.of(HIVE, HBASE, KEY_FIELDS, AVRO);
    public static final List<Workload> SHAPES = List.of(SORTED, REVERSED, EQUAL, SKEWED, PREFIX);

    private static final int MAX_RECORD_BYTES = 1 << 15;

    private final FieldType key;
    private final FieldType value;

    Workload(FieldType key, FieldType value) {
        this.key = key;
        this.value = value;
    }

    public FieldType key() {
        return key;
    }

    public FieldType value() {
        return value;
    }

    /** Returns whether a combiner sums the values of equal keys. */
    public boolean combines() {
        return this == WORDS_COMBINE;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Returns {@code count} records, the same ones for the same arguments. */
    public Records generate(int count, int partitions, long seed) {
        if (partitions < 1 || partitions > Records.MAX_PARTITIONS) {
            throw new IllegalArgumentException(partitions + " partitions: 1 to " + Records.MAX_PARTITIONS + " fit");
        }
        SplittableRandom random = new SplittableRandom(seed);
        Keys keys = keys(count, partitions, random);
        Records.Builder records = new Records.Builder(count);
        ByteBuffer record = ByteBuffer.allocate(MAX_RECORD_BYTES);
        for (int index = 0; index < count; index++) {
            int partition = keys.write(index, record.clear());
            int keyLength = record.position();
            switch (value) {
                case INT -> record.putInt(1);
                case LONG -> record.putLong(index);
                default -> Keys.putPayload(record, random);
            }
            records.add(partition, record, keyLength);
        }
        return records.build(this, partitions);
    }

    private Keys keys(int count, int partitions, SplittableRandom random) {
        long step = Long.divideUnsigned(-1L, count);
        return switch (this) {
            case TERA -> Keys.tenBytes(index -> random.nextLong(), partitions);
            case WORDS, WORDS_COMBINE -> Keys.words(partitions, random);
            case URLS -> Keys.urls(count, partitions, random);
            case LONGS -> Keys.longs(partitions, random);
            case CUSTOM_RAW, CUSTOM_OBJECT -> Keys.events(partitions, random);
            case HIVE, HBASE -> Keys.asBytes(Keys.urls(count, partitions, random));
            case KEY_FIELDS -> Keys.namesAndCounts(partitions, random);
            case AVRO -> Keys.visits(partitions, random);
            case SORTED -> Keys.tenBytes(index -> index * step, partitions);
            case REVERSED -> Keys.tenBytes(index -> ~(index * step), partitions);
            case EQUAL -> Keys.tenBytes(index -> Hashes.mix(1), partitions);
            // The key of rank r has a share of 1 / (r (r + 1)): half the records have the first.
            case SKEWED -> Keys.tenBytes(index -> Hashes.mix((long) (1 / (1 - random.nextDouble()))), partitions);
            case PREFIX -> Keys.afterCommonPrefix(partitions, random);
        };
    }
}
