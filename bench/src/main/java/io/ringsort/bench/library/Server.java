package io.ringsort.bench.library;

import io.ringsort.Sorter;
import io.ringsort.bench.data.WrongOutputException;
import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;

/**
 * A program with many sorts open at once, each on a thread of its own, which checks every result. Arguments: the sorts, the
 * records of each, the pool's MiB or 0 for none, its threads, and whether the sorts' own threads are virtual.
 */
public final class Server {
    /** With the key and the value's length, a record is 100 bytes. */
    private static final int VALUE_BYTES = 88;

    private Server() {}

    public static void main(String[] args) throws Exception {
        int sorts = Integer.parseInt(args[0]);
        int records = Integer.parseInt(args[1]);
        int poolMb = Integer.parseInt(args[2]);
        SortSettings settings = poolMb == 0
                ? SortSettings.defaults()
                : SortSettings.defaults().pool(SortPool.of(poolMb, Integer.parseInt(args[3])));
        ExecutorService requests = Boolean.parseBoolean(args[4])
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : Executors.newFixedThreadPool(sorts);
        Phaser filled = new Phaser(sorts);
        List<Callable<Object>> work = IntStream.range(0, sorts)
                .mapToObj(seed -> Executors.callable(() -> sort(settings, seed, records, filled)))
                .toList();
        try {
            for (Future<Object> result : requests.invokeAll(work)) {
                result.get();
            }
        } finally {
            requests.shutdown();
        }
    }

    private static void sort(SortSettings settings, long seed, int records, Phaser filled) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] value = new byte[VALUE_BYTES];
        long sum = 0;
        try (Sorter<Long, byte[]> sorter =
                Sorter.of(Codecs.LONG, Codecs.BYTES).settings(settings).open()) {
            for (int i = 0; i < records; i++) {
                long key = random.nextLong();
                value[0] = (byte) key;
                sorter.add(key, value);
                sum += key;
            }
            filled.arriveAndAwaitAdvance(); // or a scheduler could run them one after another
            long last = Long.MIN_VALUE;
            for (Map.Entry<Long, byte[]> record : sorter.sorted()) {
                if (record.getKey() < last
                        || record.getValue()[0] != record.getKey().byteValue()) {
                    throw new WrongOutputException("a record is out of order, or has another's value");
                }
                last = record.getKey();
                sum -= last;
            }
        } finally {
            filled.forceTermination(); // after a failure, nobody waits for this one
        }
        if (sum != 0) {
            throw new WrongOutputException("the keys that came out are not those that went in");
        }
    }
}
