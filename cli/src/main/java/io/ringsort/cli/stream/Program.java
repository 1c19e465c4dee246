package io.ringsort.cli.stream;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.TaskContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A shell command that speaks Hadoop Streaming's protocol: a record is a line, which LF, CR or CRLF ends.
 *
 * @param role mapper, combiner or reducer
 * @param properties go into its environment, under Hadoop's spelling of their names
 * @param errors takes the lines of its standard error that are not for the job
 */
public record Program(
        String role, String command, Map<String, String> properties, Duration timeout, Consumer<String> errors) {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final Pattern COUNTER = Pattern.compile("reporter:counter:([^,]*),([^,]*),\\s*([-+]?\\d{1,18})\\s*");

    /** Starts it for one task. Its records go to {@code out}, on the task's thread, during the calls of the result. */
    Run start(TaskContext task, LineProtocol protocol, BiConsumer<Text, Text> out) throws IOException {
        return new Run(task, protocol, out);
    }

    /** Hadoop gives a task's properties under their old names too. */
    private Map<String, String> environment(TaskContext task) {
        Map<String, String> environment = new HashMap<>();
        properties.forEach((name, value) -> environment.put(name.replaceAll("[^A-Za-z0-9]", "_"), value));
        String number = task.property("mapreduce.task.partition").orElseThrow();
        environment.put("mapreduce_task_partition", number);
        environment.put("mapred_task_partition", number);
        environment.put("mapreduce_task_ismap", String.valueOf(task instanceof MapContext));
        environment.put("mapred_task_is_map", String.valueOf(task instanceof MapContext));
        if (task instanceof MapContext<?, ?> map) {
            environment.put("mapreduce_map_input_file", map.file());
            environment.put("map_input_file", map.file());
        }
        return environment;
    }

    /** One process of the program. */
    final class Run implements Child.Listener, AutoCloseable {
        private final TaskContext task;
        private final LineProtocol protocol;
        private final BiConsumer<Text, Text> out;
        private final Child child;
        private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();

        /** The start of a line whose end has not come yet. */
        private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();

        /** Whether the last byte was a CR, whose line an LF would not end again. */
        private boolean afterReturn;

        private final Text key = new Text();
        private final Text value = new Text();

        private Run(TaskContext task, LineProtocol protocol, BiConsumer<Text, Text> out) throws IOException {
            this.task = task;
            this.protocol = protocol;
            this.out = out;
            child = new Child("the " + role + " '" + command + "'", command, environment(task), timeout, this);
        }

        void write(Text line) throws InterruptedException {
            unsent.write(line.array(), line.offset(), line.length());
            unsent.write('\n');
            if (unsent.size() >= CHUNK_BYTES) {
                send();
            }
        }

        void write(Text recordKey, Text recordValue) throws InterruptedException {
            unsent.write(recordKey.array(), recordKey.offset(), recordKey.length());
            protocol.input().writeTo(unsent);
            write(recordValue);
        }

        private void send() throws InterruptedException {
            child.write(unsent.toByteArray());
            unsent.reset();
        }

        /** Returns once the process has succeeded, and all its records have gone out. */
        void finish() throws InterruptedException {
            if (unsent.size() > 0) {
                send();
            }
            child.finish();
            if (unfinished.size() > 0) {
                emit(unfinished.toByteArray(), 0, unfinished.size());
            }
        }

        @Override
        public void output(byte[] bytes) {
            int start = 0;
            int lineFeed = -1;
            int carriageReturn = -1;
            while (start < bytes.length) {
                lineFeed = lineFeed < start ? next('\n', bytes, start) : lineFeed;
                carriageReturn = carriageReturn < start ? next('\r', bytes, start) : carriageReturn;
                int end = Math.min(lineFeed, carriageReturn);
                if (end == bytes.length) {
                    unfinished.write(bytes, start, end - start);
                } else if (!afterReturn || lineFeed != start) {
                    endLine(bytes, start, end);
                }
                afterReturn = carriageReturn < lineFeed;
                start = end + 1;
            }
        }

        private static int next(char wanted, byte[] bytes, int from) {
            int found = Bytes.indexOf(bytes, from, bytes.length, (byte) wanted);
            return found < 0 ? bytes.length : found;
        }

        private void endLine(byte[] bytes, int start, int end) {
            if (unfinished.size() == 0) {
                emit(bytes, start, end);
            } else {
                unfinished.write(bytes, start, end - start);
                emit(unfinished.toByteArray(), 0, unfinished.size());
                unfinished.reset();
            }
        }

        private void emit(byte[] bytes, int start, int end) {
            int separator = protocol.output().endOf(protocol.keyFields(), bytes, start, end);
            int keyEnd = separator == Separator.NONE ? end : separator;
            int valueStart = Math.min(keyEnd + protocol.output().length(), end);
            out.accept(key.wrap(bytes, start, keyEnd - start), value.wrap(bytes, valueStart, end - valueStart));
        }

        @Override
        public void errorLine(String line) {
            Matcher counter = COUNTER.matcher(line);
            if (counter.matches()) {
                task.counter(counter.group(1), counter.group(2)).add(Long.parseLong(counter.group(3)));
            } else if (!line.startsWith("reporter:status:")) {
                errors.accept(line);
            }
        }

        @Override
        public void close() {
            child.close();
        }
    }
}
