package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.buffer.internal.spi.Phase;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A meter's figures at one moment. */
public final class Snapshot implements EngineStatistics {
    private final Map<String, Long> figures = new LinkedHashMap<>();
    private final Duration collectTime;
    private final Duration waitTime;
    private final Duration sortTime;
    private final Duration spillTime;
    private final Duration mergeTime;
    private final long[] partitionBytes;
    private final RunProfile observed;
    private final UsersCode code;
    private final String path;

    /**
     * What advice needs to know of users' code.
     *
     * @param comparator whether the sort calls one, being off the radix path
     * @param combiner whether it has one that is no fold
     * @param locked the time of the steps that took turns, because users' code is not known to be thread-safe
     */
    public record UsersCode(boolean comparator, boolean combiner, Duration locked) {}

    public Snapshot(Meter meter, Settings settings, UsersCode code, String path) {
        this.path = path;
        this.code = code;
        observed = RunProfile.of(meter, settings);
        figures.put("records", meter.records.get());
        figures.put("bytes", meter.bytes.get());
        figures.put("spills", meter.spills.get());
        figures.put("spilled_records", meter.spilledRecords.get());
        figures.put("spilled_bytes", meter.spilledBytes.get());
        figures.put("combine_input_records", meter.combineInput.get());
        figures.put("combine_output_records", meter.combineOutput.get());
        figures.put("output_records", meter.outputRecords.get());
        figures.put("merge_passes", meter.mergePasses.get());
        figures.put("peak_native_bytes", meter.nativeBytes.peak.get());
        figures.put("peak_disk_bytes", meter.diskBytes.peak.get());
        collectTime = time("collect_ms", meter.collectNanos.get());
        waitTime = time("wait_ms", meter.stallNanos.get());
        sortTime = time("sort_ms", meter.nanosIn(Phase.SORT));
        spillTime = time("spill_ms", meter.nanosIn(Phase.SPILL));
        mergeTime = time("merge_ms", meter.nanosIn(Phase.MERGE));
        partitionBytes = new long[meter.partitionBytes.length()];
        Arrays.setAll(partitionBytes, meter.partitionBytes::get);
    }

    private Duration time(String name, long nanos) {
        Duration time = Duration.ofNanos(nanos);
        figures.put(name, time.toMillis());
        return time;
    }

    private long figure(String name) {
        return Objects.requireNonNull(figures.get(name));
    }

    @Override
    public long records() {
        return figure("records");
    }

    @Override
    public long bytes() {
        return figure("bytes");
    }

    @Override
    public long spills() {
        return figure("spills");
    }

    @Override
    public long spilledRecords() {
        return figure("spilled_records");
    }

    @Override
    public long spilledBytes() {
        return figure("spilled_bytes");
    }

    @Override
    public long combineInputRecords() {
        return figure("combine_input_records");
    }

    @Override
    public long combineOutputRecords() {
        return figure("combine_output_records");
    }

    @Override
    public long outputRecords() {
        return figure("output_records");
    }

    @Override
    public long[] partitionBytes() {
        return partitionBytes.clone();
    }

    @Override
    public int mergePasses() {
        return (int) figure("merge_passes");
    }

    @Override
    public long peakNativeBytes() {
        return figure("peak_native_bytes");
    }

    @Override
    public long peakDiskBytes() {
        return figure("peak_disk_bytes");
    }

    @Override
    public Duration collectTime() {
        return collectTime;
    }

    @Override
    public Duration waitTime() {
        return waitTime;
    }

    @Override
    public Duration sortTime() {
        return sortTime;
    }

    @Override
    public Duration spillTime() {
        return spillTime;
    }

    @Override
    public Duration mergeTime() {
        return mergeTime;
    }

    @Override
    public String path() {
        return path;
    }

    RunProfile observed() {
        return observed;
    }

    @Override
    public List<String> advice() {
        return new Advisor(this, observed, code).advise();
    }

    @Override
    public Map<String, Long> asMap() {
        return Collections.unmodifiableMap(figures);
    }

    @Override
    public String toString() {
        return figures + "; " + path;
    }
}
