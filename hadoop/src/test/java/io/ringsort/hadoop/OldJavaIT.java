package io.ringsort.hadoop;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The profiles {@code oldest-hadoop} and {@code matrix} run this on each Hadoop that such a Java can start. */
class OldJavaIT {
    @ParameterizedTest
    @ValueSource(ints = {8, 11})
    void theStockBufferTakesOver(int java, @TempDir Path directory) throws Exception {
        String jdk = System.getProperty("jdk" + java);
        assumeTrue(jdk != null || Boolean.getBoolean("everyTest"), "needs -Djdk" + java + "=DIR");
        FallbackRun.assertRefusal(
                Path.of(jdk), directory, "Ringsort needs Java 17 or later, and this task runs on Java " + java);
    }
}
