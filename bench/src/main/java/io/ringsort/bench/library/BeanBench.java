package io.ringsort.bench.library;

import io.ringsort.KeySorter;
import io.ringsort.Sorter;
import io.ringsort.bench.data.WrongOutputException;
import io.ringsort.bench.measure.PassedChecks;
import io.ringsort.bench.measure.SortingShot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** As {@link ObjectBench}, for a plain class with a plain comparator, and in a heap that need not hold the objects. */
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls the set-up
public class BeanBench extends SortingShot {
    /** Who sorts what. */
    public enum Side {
        RECORD,
        BEAN,
        KRYO
    }

    @Param("BEAN")
    public Side side;

    @Param("4000000")
    public int records;

    private String[] names;
    private Path directory;
    private long digest;

    @Setup
    public void prepare() throws IOException {
        names = Purchases.names();
        directory = Files.createTempDirectory(Path.of(scratch), "beans");
    }

    @Benchmark
    public void sort() throws IOException, SQLException {
        digest = 0;
        Errand errand = new Errand(new Purchases(names, seed), records, records, this::look, knobs(), directory);
        switch (side) {
            case RECORD -> Library.COMPARATOR.run(errand, knobs().sortSettings(directory));
            case BEAN -> withSorter(errand);
            case KRYO -> new KryoMergeSort().run(errand);
        }
    }

    private void look(Purchase purchase) {
        digest = 31 * digest + purchase.hashCode();
    }

    private void withSorter(Errand errand) {
        try (KeySorter<PurchaseBean> sorter = Sorter.of(PurchaseBean.class)
                .sortComparator(PurchaseBean.ORDER)
                .settings(knobs().sortSettings(directory))
                .open()) {
            for (int i = 0; i < records; i++) {
                sorter.add(new PurchaseBean(errand.purchases().next()));
            }
            sorter.sorted().forEach(bean -> look(bean.toRecord()));
        }
    }

    @TearDown
    public void verify() throws IOException {
        new PassedChecks(Path.of(scratch)).require(List.of("beans", records, digest), this::compareWithStableSort);
        FileUtil.fullyDelete(directory.toFile());
    }

    /** Sorts one part of the alphabet at a time, since the heap may be too small for all. */
    private void compareWithStableSort() {
        long measured = digest;
        digest = 0;
        purchases()
                .map(BeanBench::partOf)
                .distinct()
                .sorted()
                .forEach(part -> purchases()
                        .filter(purchase -> partOf(purchase) == part)
                        .sorted(Purchase.ORDER)
                        .forEach(this::look));
        if (measured != digest) {
            throw new WrongOutputException(side + " did not give the records of a stable sort, in their order");
        }
    }

    private Stream<Purchase> purchases() {
        return Stream.generate(new Purchases(names, seed)::next).limit(records);
    }

    private static int partOf(Purchase purchase) {
        return purchase.city().charAt(0) / 8;
    }
}
