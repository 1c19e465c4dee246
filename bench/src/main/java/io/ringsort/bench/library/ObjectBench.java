package io.ringsort.bench.library;

import io.ringsort.bench.data.WrongOutputException;
import io.ringsort.bench.measure.PassedChecks;
import io.ringsort.bench.measure.SortingShot;
import io.ringsort.buffer.SortSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A program makes objects, sorts them, and looks at each. */
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls the set-up
public class ObjectBench extends SortingShot {
    @Param("NAMED")
    public Library library;

    /** In each sort. */
    @Param("4000000")
    public int records;

    @Param("1")
    public int sorts;

    @Param("2147483647")
    public int limit;

    private String[] names;
    private Path directory;
    private SortSettings settings;
    private long digest;

    @Setup
    public void prepare() throws IOException {
        names = Purchases.names();
        directory = Files.createTempDirectory(Path.of(scratch), "objects");
        settings = knobs().sortSettings(directory);
    }

    @Benchmark
    public void sort() throws IOException, SQLException {
        sortWith(library);
    }

    private void sortWith(Library side) throws IOException, SQLException {
        digest = 0;
        Errand errand = new Errand(
                new Purchases(names, seed),
                records,
                Math.min(limit, records),
                purchase -> digest = 31 * digest + purchase.hashCode(),
                knobs(),
                directory);
        for (int i = 0; i < sorts; i++) {
            side.run(errand, settings);
        }
    }

    @TearDown
    public void verify() throws IOException, SQLException {
        new PassedChecks(Path.of(scratch))
                .require(List.of("objects", records, sorts, limit, digest), this::compareWithListSort);
        FileUtil.fullyDelete(directory.toFile());
    }

    private void compareWithListSort() throws IOException, SQLException {
        long measured = digest;
        sortWith(Library.LIST);
        if (measured != digest) {
            throw new WrongOutputException(library + " did not give the records of List.sort, in their order");
        }
    }
}
