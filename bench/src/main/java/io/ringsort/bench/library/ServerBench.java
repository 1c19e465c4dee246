package io.ringsort.bench.library;

import io.ringsort.bench.measure.SingleShot;
import io.ringsort.bench.measure.TimedProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** {@link Server} as a process with a small heap. */
public class ServerBench extends SingleShot {
    @Param("50")
    public int sorts;

    /** In each sort. */
    @Param("400000")
    public int records;

    /** 0 for no pool. */
    @Param("256")
    public int poolMb;

    @Param("2")
    public int threads;

    @Param("false")
    public boolean virtual;

    /** Empty for the one that runs JMH. */
    @Param("")
    public String jdk = "";

    @Benchmark
    public void serve() throws IOException, InterruptedException {
        TimedProcess.start(
                        TimedProcess.words(
                                Path.of(jdk.isEmpty() ? System.getProperty("java.home") : jdk, "bin", "java"),
                                List.of("-Xmx256m", "-Djava.io.tmpdir=" + scratch),
                                List.of("-cp", System.getProperty("java.class.path"), Server.class.getName()),
                                List.of(sorts, records, poolMb, threads, virtual)),
                        Path.of(scratch))
                .finish();
    }
}
