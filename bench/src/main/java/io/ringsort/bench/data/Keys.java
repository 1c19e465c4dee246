package io.ringsort.bench.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.apache.hadoop.io.WritableComparator;

/** Generates one workload's keys, partitioned as Hadoop's hash or range partitioner would. */
@FunctionalInterface
interface Keys {
    int PAYLOAD_BYTES = 90;
    int COMMON_PREFIX_BYTES = 1024;

    /** Serializes the key of record {@code index} and returns its partition. Called for each index in turn. */
    int write(int index, ByteBuffer out);

    /** Ten bytes that sort as the unsigned numbers they are made from, partitioned by range. */
    static Keys tenBytes(IntToLongFunction numbers, int partitions) {
        return (index, out) -> {
            long number = numbers.applyAsLong(index);
            out.put((byte) 10).putLong(number).putShort((short) Hashes.mix(number));
            return (int) ((number >>> 32) * partitions >>> 32);
        };
    }

    /** The dictionary's tokens in reading order, from a random place, around and around. */
    static Keys words(int partitions, SplittableRandom random) {
        Tokens tokens = new Tokens(Dictionary.text());
        tokens.skipTo(random.nextDouble());
        return (index, out) -> {
            while (!tokens.next()) {
                tokens.skipTo(0);
            }
            return putText(out, tokens.text(), tokens.offset(), tokens.length(), partitions);
        };
    }

    /** About 55 bytes from 200 sites, the first ones far more often, and 4 paths. Half of the keys are distinct. */
    static Keys urls(int count, int partitions, SplittableRandom random) {
        List<String> sites = Stream.generate(() -> "https://www." + letters(random.nextInt(6, 15), random) + ".example")
                .limit(200)
                .toList();
        List<String> paths =
                List.of("/products/catalog/", "/news/archive/2020/", "/users/profile/", "/search/results/");
        int pages = Math.max(1, count / 8 * 5); // n draws from 5n/8 pages meet n/2 of them
        return (index, out) -> {
            int page = random.nextInt(pages);
            long hash = Hashes.mix(page);
            double uniform = (hash >>> 11) * 0x1p-53;
            String site = sites.get((int) (uniform * uniform * uniform * sites.size()));
            byte[] url = (site + paths.get((int) hash & 3) + (10_000_000 + page)).getBytes(US_ASCII);
            return putText(out, url, 0, url.length, partitions);
        };
    }

    /** The bytes of short texts, after a length of four bytes instead of one. */
    static Keys asBytes(Keys texts) {
        ByteBuffer text = ByteBuffer.allocate(1 + Byte.MAX_VALUE);
        return (index, out) -> {
            int partition = texts.write(index, text.clear());
            out.putInt(text.get(0)).put(text.array(), 1, text.get(0));
            return partition;
        };
    }

    /** One of 200,000 names, a tab, and a count below a million that is more often small. */
    static Keys namesAndCounts(int partitions, SplittableRandom random) {
        List<String> names = names(random);
        return (index, out) -> {
            String name = names.get(random.nextInt(names.size()));
            byte[] line = (name + "\t" + (int) Math.pow(1e6, random.nextDouble())).getBytes(US_ASCII);
            return putText(out, line, 0, line.length, partitions);
        };
    }

    /** One of 200,000 users, one of 100 pages and a millisecond of a year, partitioned by user. */
    static Keys visits(int partitions, SplittableRandom random) {
        List<String> users = names(random);
        return (index, out) -> {
            String user = users.get(random.nextInt(users.size()));
            long time = random.nextLong(1_577_836_800_000L, 1_609_459_200_000L);
            AvroVisit.put(out, user.getBytes(US_ASCII), random.nextInt(100), time);
            return partitionOf(user.hashCode(), partitions);
        };
    }

    private static List<String> names(SplittableRandom random) {
        return Stream.generate(() -> letters(random.nextInt(6, 15), random))
                .limit(200_000)
                .toList();
    }

    static Keys longs(int partitions, SplittableRandom random) {
        return (index, out) -> {
            long key = random.nextLong();
            out.putLong(key);
            return partitionOf((int) key, partitions);
        };
    }

    /** One of 200,000 users and a random time, partitioned by user as a secondary sort is. */
    static Keys events(int partitions, SplittableRandom random) {
        return (index, out) -> {
            int user = random.nextInt(200_000);
            out.putInt(user).putLong(random.nextLong());
            return partitionOf(user, partitions);
        };
    }

    static Keys afterCommonPrefix(int partitions, SplittableRandom random) {
        ByteBuffer key = ByteBuffer.allocate(COMMON_PREFIX_BYTES + Long.BYTES);
        key.put(letters(COMMON_PREFIX_BYTES, random).getBytes(US_ASCII));
        return (index, out) -> {
            key.putLong(COMMON_PREFIX_BYTES, random.nextLong());
            return putText(out, key.array(), 0, key.capacity(), partitions);
        };
    }

    /** Writes a text value: ten bytes that tell records apart, then runs of letters, like the filler of TeraGen. */
    static void putPayload(ByteBuffer out, SplittableRandom random) {
        out.put((byte) PAYLOAD_BYTES).putLong(random.nextLong()).putShort((short) 0);
        long digits = random.nextLong();
        for (int run = 0; run < 10; run++, digits >>>= 4) {
            out.putLong(0x0101010101010101L * ('A' + (digits & 15)));
        }
    }

    private static int putText(ByteBuffer out, byte[] text, int offset, int length, int partitions) {
        if (length <= Byte.MAX_VALUE) {
            out.put((byte) length);
        } else if (length <= 0xff) {
            out.put((byte) 0x8f).put((byte) length);
        } else {
            out.put((byte) 0x8e).putShort((short) length);
        }
        out.put(text, offset, length);
        return partitionOf(WritableComparator.hashBytes(text, offset, length), partitions);
    }

    private static int partitionOf(int hash, int partitions) {
        return (hash & Integer.MAX_VALUE) % partitions;
    }

    private static String letters(int count, SplittableRandom random) {
        return new String(random.ints(count, 'a', 'z' + 1).toArray(), 0, count);
    }
}
