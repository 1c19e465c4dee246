package io.ringsort.bench.stress;

import java.util.List;

/**
 * What a {@link ScaleRun} measured. Sizes are in bytes.
 *
 * @param residentByQuarter the peak in each quarter of the run's time
 */
record ScaleResult(
        String settings,
        long records,
        long inputBytes,
        double seconds,
        long spills,
        int mergePasses,
        long peakDisk,
        long largestFile,
        long residentBefore,
        List<Long> residentByQuarter) {}
