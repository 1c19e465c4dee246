package io.ringsort.hadoop.internal.format;

import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.failure.FailureWording;

/** Words what Hadoop's formats throw. */
final class FormatFailures {
    private FormatFailures() {}

    /** Returns a failure that says {@code where}. An interrupt that the format has taken is put back. */
    static JobException at(String where, Exception thrown) {
        if (thrown instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        return FailureWording.at(where, thrown);
    }
}
