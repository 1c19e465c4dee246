package io.ringsort.bench.measure;

import io.ringsort.buffer.SortSettings;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The settings that both sides get. Hadoop's buffer has no use for {@code threads}: it always has two. */
public record Knobs(int sortMb, double spillPercent, int sortFactor, int threads, boolean lz4) {
    /** Returns settings under which a {@code divisor} times smaller input spills about as often. */
    public Knobs forSmallerInput(int divisor) {
        return new Knobs(Math.max(1, sortMb / divisor), spillPercent, sortFactor, threads, lz4);
    }

    /** Returns these under Hadoop's names, which Ringsort reads as well, and Ringsort's own among this JVM's properties. */
    public Map<String, String> properties() {
        Map<String, String> all = new TreeMap<>();
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("ringsort."))
                .forEach(name -> all.put(name, System.getProperty(name)));
        all.putAll(common());
        return all;
    }

    private Map<String, String> common() {
        return Map.of(
                MRJobConfig.IO_SORT_MB,
                Integer.toString(sortMb),
                MRJobConfig.MAP_SORT_SPILL_PERCENT,
                Double.toString(spillPercent),
                MRJobConfig.IO_SORT_FACTOR,
                Integer.toString(sortFactor),
                MRJobConfig.MAP_OUTPUT_COMPRESS,
                Boolean.toString(lz4),
                "ringsort.threads",
                Integer.toString(threads));
    }

    /** Returns {@link #properties} and what a Hadoop job needs besides. */
    public Map<String, String> jobProperties() {
        Map<String, String> all = new TreeMap<>(properties());
        all.put(MRJobConfig.MAP_OUTPUT_COMPRESS_CODEC, Lz4Codec.class.getName());
        return all;
    }

    /** The library reads the other settings from the properties of this JVM itself. */
    public SortSettings sortSettings(Path tempDir) {
        SortSettings settings = SortSettings.defaults().tempDirs(tempDir);
        for (Map.Entry<String, String> property : common().entrySet()) {
            settings = settings.set(property.getKey(), property.getValue());
        }
        return settings;
    }
}
