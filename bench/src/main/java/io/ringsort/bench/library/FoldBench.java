package io.ringsort.bench.library;

import io.ringsort.Sorter;
import io.ringsort.bench.data.Hashes;
import io.ringsort.bench.data.WrongOutputException;
import io.ringsort.bench.measure.SortingShot;
import io.ringsort.codec.Codecs;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Sorts random numbers, none of which repeats, with or without a fold that so has nothing to do. */
public class FoldBench extends SortingShot {
    @Param("true")
    public boolean folds;

    @Param("12000000")
    public int records;

    @Benchmark
    public void sort() {
        Sorter.Builder<Long, Long> builder =
                Sorter.of(Codecs.LONG, Codecs.LONG).settings(knobs().sortSettings(Path.of(scratch)));
        long[] balanceAndLast = {0, Long.MIN_VALUE};
        try (Sorter<Long, Long> sorter = (folds ? builder.combine(Long::sum) : builder).open()) {
            for (long i = 0; i < records; i++) {
                long key = Hashes.mix(seed + i);
                sorter.add(key, i);
                balanceAndLast[0] += key * (2 * i + 1);
            }
            sorter.sorted().forEach((key, value) -> {
                if (key < balanceAndLast[1]) {
                    throw new WrongOutputException("a key is out of order");
                }
                balanceAndLast[0] -= key * (2 * value + 1);
                balanceAndLast[1] = key;
            });
        }
        if (balanceAndLast[0] != 0) {
            throw new WrongOutputException("the records that came out are not those that went in");
        }
    }
}
