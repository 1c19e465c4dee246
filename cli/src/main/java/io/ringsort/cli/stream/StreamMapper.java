package io.ringsort.cli.stream;

import io.ringsort.Sorter;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codecs;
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
    private static final int COMBINER_SORT_MB = 16;

    private final Program mapper;
    private final @Nullable Program combiner;
    private @Nullable Sorter<Text, Text> uncombined;
    private Program.@Nullable Run running;

    /** Whether every call so far has returned. */
    private boolean healthy;

    public StreamMapper(Program mapper, @Nullable Program combiner) {
        this.mapper = mapper;
        this.combiner = combiner;
    }

    @Override
    public void setup(MapContext<Text, Text> out) throws IOException {
        running = mapper.start(out, environment(out), (key, value) -> {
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
            uncombined = Sorter.of(Codecs.TEXT, Codecs.TEXT)
                    .settings(SortSettings.defaults().sortMb(COMBINER_SORT_MB).threads(1))
                    .open();
        }
        return uncombined;
    }

    private static Map<String, String> environment(MapContext<Text, Text> task) {
        return Map.of(
                "mapreduce_map_input_file", task.file(), "map_input_file", task.file(), "mapreduce_task_ismap", "true");
    }

    @Override
    public void map(Long offset, Text line, MapContext<Text, Text> out) throws InterruptedException {
        healthy = false;
        Objects.requireNonNull(running).write(line);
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
            try (Program.Run combining = combiner.start(out, environment(out), out::emit)) {
                for (Map.Entry<Text, Text> record : uncombined.sorted()) {
                    combining.write(record.getKey(), record.getValue());
                }
                combining.finish();
            }
        }
    }
}
