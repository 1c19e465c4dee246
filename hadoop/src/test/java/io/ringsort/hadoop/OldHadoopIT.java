package io.ringsort.hadoop;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The profile {@code matrix} runs this on a Hadoop that lacks a class which the plugin needs only at the flush. */
class OldHadoopIT {
    @Test
    void theStockBufferTakesOver(@TempDir Path directory) throws Exception {
        FallbackRun.assertRefusal(
                Path.of(System.getProperty("java.home")),
                directory,
                "Ringsort cannot run on this Hadoop 3.3.0: java.lang.NoClassDefFoundError:"
                        + " org/apache/hadoop/mapreduce/security/IntermediateEncryptedStream");
    }
}
