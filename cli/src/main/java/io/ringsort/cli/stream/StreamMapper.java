package io.ringsort.cli.stream;

import io.ringsort.Sorter;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Mapper;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Passes a task's lines through a program. A process answers when it likes, so it cannot be the job's combiner, which must answer
 * for each group in turn. Instead the task sorts the mapper's records itself, and passes them through the combiner at its end.
 */
public final class StreamMapper implements Mapper<Long, Text, Text, Text> {
    /** The buffer in which each task sorts for its combiner. */
    public static final int COMBINER_SORT_MB = 16;

    private final Program mapper;
    private final @Nullable Program combiner;
    private final StreamProperties properties;
    private final SortSettings settings;
    private @Nullable Sorter<Text, Text> uncombined;
    private Program.@Nullable Run running;

    /** Whether every call so far has returned. */
    private boolean healthy;

    /** @param settings the job's, whose pool the combiner's sort shares if it has one */
    public StreamMapper(
            Program mapper, @Nullable Program combiner, StreamProperties properties, SortSettings settings) {
        this.mapper = mapper;
        this.combiner = combiner;
        this.properties = properties;
        this.settings = settings;
    }

    @Override
    public void setup(MapContext<Text, Text> out) throws IOException {
        running = mapper.start(out, properties.mapper, (key, value) -> {
            if (combiner == null) {
                out.emit(key, value);
            } else {
                uncombined().add(key, value);
            }
        });
        healthy = true;
    }

    private Sorter<Text, Text> uncombined() {
        if (uncombined == null) {
            RawComparator order = properties.order();
            uncombined = Sorter.of(order == null ? Codecs.TEXT : Codecs.TEXT.orderedBy(order), Codecs.TEXT)
                    .settings(settings.sortMb(COMBINER_SORT_MB).threads(1))
                    .open();
        }
        return uncombined;
    }

    @Override
    public void map(Long offset, Text line, MapContext<Text, Text> out) throws InterruptedException {
        healthy = false;
        Program.Run run = Objects.requireNonNull(running);
        if (properties.passesOffsets) {
            run.write(Text.of(offset.toString()), line);
        } else {
            run.write(line);
        }
        healthy = true;
    }

    @Override
    public void cleanup(MapContext<Text, Text> out) throws IOException, InterruptedException {
        try (Program.Run last = Objects.requireNonNull(running)) {
            if (healthy) {
                last.finish();
                combine(out);
            }
        } finally {
            if (uncombined != null) {
                uncombined.close();
            }
        }
    }

    private void combine(MapContext<Text, Text> out) throws IOException, InterruptedException {
        if (combiner != null && uncombined != null) {
            try (Program.Run combining = combiner.start(out, properties.combiner, out::emit)) {
                for (Map.Entry<Text, Text> record : uncombined.sorted()) {
                    combining.write(record.getKey(), record.getValue());
                }
                combining.finish();
            }
        }
    }
}
