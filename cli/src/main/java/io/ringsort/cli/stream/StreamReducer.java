package io.ringsort.cli.stream;

import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.Values;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes a task's records, in order, through a program. */
public final class StreamReducer implements Reducer<Text, Text, Text, Text> {
    private final Program reducer;
    private final LineProtocol protocol;
    private Program.@Nullable Run running;

    /** Whether every call so far has returned. */
    private boolean healthy;

    public StreamReducer(Program reducer, StreamProperties properties) {
        this.reducer = reducer;
        protocol = properties.reducer;
    }

    @Override
    public void setup(Context<Text, Text> out) throws IOException {
        running = reducer.start(out, protocol, out::emit);
        healthy = true;
    }

    @Override
    public void reduce(Text key, Values<Text, Text> values, Context<Text, Text> out) throws InterruptedException {
        healthy = false;
        for (Text value : values) {
            Objects.requireNonNull(running).write(key, value);
        }
        healthy = true;
    }

    @Override
    public void cleanup(Context<Text, Text> out) throws InterruptedException {
        try (Program.Run last = Objects.requireNonNull(running)) {
            if (healthy) {
                last.finish();
            }
        }
    }
}
