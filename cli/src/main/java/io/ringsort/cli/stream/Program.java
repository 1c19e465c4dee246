package io.ringsort.cli.stream;

import io.ringsort.codec.Text;
import io.ringsort.mapreduce.TaskContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A shell command that speaks Hadoop Streaming's protocol: a record is a line, whose key ends at its first tab.
 *
 * @param role mapper, combiner or reducer
 * @param errors takes the lines of its standard error that are not for the job
 */
public record Program(String role, String command, Duration timeout, Consumer<String> errors) {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final Pattern COUNTER = Pattern.compile("reporter:counter:([^,]*),([^,]*),\\s*([-+]?\\d{1,18})\\s*");

    /** Starts it for one task. Its records go to {@code out}, on the task's thread, during the calls of the result. */
    Run start(TaskContext task, Map<String, String> environment, BiConsumer<Text, Text> out) throws IOException {
        return new Run(task, environment, out);
    }

    /** One process of the program. */
    final class Run implements Child.Listener, AutoCloseable {
        private final TaskContext task;
        private final BiConsumer<Text, Text> out;
        private final Child child;
        private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();

        /** The start of a line whose end has not come yet. */
        private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();

        private final Text chunk = new Text();
        private final Text key = new Text();
        private final Text value = new Text();

        private Run(TaskContext task, Map<String, String> environment, BiConsumer<Text, Text> out) throws IOException {
            this.task = task;
            this.out = out;
            child = new Child("the " + role + " '" + command + "'", command, environment, timeout, this);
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
            unsent.write('\t');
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
            chunk.wrap(bytes, 0, bytes.length);
            int start = 0;
            for (int end; (end = chunk.indexOf((byte) '\n', start)) >= 0; start = end + 1) {
                if (unfinished.size() == 0) {
                    emit(bytes, start, end);
                } else {
                    unfinished.write(bytes, start, end - start);
                    emit(unfinished.toByteArray(), 0, unfinished.size());
                    unfinished.reset();
                }
            }
            unfinished.write(bytes, start, bytes.length - start);
        }

        private void emit(byte[] bytes, int start, int lineEnd) {
            int end = lineEnd > start && bytes[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
            int tab = key.wrap(bytes, start, end - start).indexOf((byte) '\t', 0);
            int valueStart = tab < 0 ? end : start + tab + 1;
            out.accept(tab < 0 ? key : key.wrap(bytes, start, tab), value.wrap(bytes, valueStart, end - valueStart));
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
