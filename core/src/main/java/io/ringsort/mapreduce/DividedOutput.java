package io.ringsort.mapreduce;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.output.Subdirectory;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Writes each record to a directory that the record names, such as {@code day=2026-01-31/part-r-00000}. It is immutable.
 *
 * <pre>{@code DividedOutput.of(TextOutput.to("sales"), (day, sale) -> "day=" + day)}</pre>
 *
 * <p>A task may use up to 100,000 names in any order, and has one file for each. It keeps at most 16 files open, and passes the
 * others through the job's temporary directories. Each name takes the heap of one writer until the task ends: a few KiB,
 * or up to 18 KiB for a record file.
 *
 * <p>A name fails the job if it
 * leaves the output, or has a part that starts with {@code .} or {@code _}.
 *
 * @param <K> the keys that it writes
 * @param <V> the values that it writes
 */
public final class DividedOutput<K, V> implements OutputFormat<K, V> {
    private static final int MAX_NAMES = 100_000;

    private final OutputFormat<? super K, ? super V> format;
    private final BiFunction<? super K, ? super V, String> directories;

    private DividedOutput(
            OutputFormat<? super K, ? super V> format, BiFunction<? super K, ? super V, String> directories) {
        this.format = requireNonNull(format, "format");
        this.directories = requireNonNull(directories, "directories");
    }

    /**
     * Divides the output of {@code format}.
     *
     * @param directories gives a path inside the output, with {@code /} between its parts. One that is empty, or has a part
     *     that is empty or starts with {@code .} or {@code _}, fails the job
     */
    public static <K, V> DividedOutput<K, V> of(
            OutputFormat<? super K, ? super V> format, BiFunction<? super K, ? super V, String> directories) {
        return new DividedOutput<>(format, directories);
    }

    /** Returns the format that it divides. */
    public OutputFormat<? super K, ? super V> format() {
        return format;
    }

    @Override
    public String directory() {
        return format.directory();
    }

    @Override
    public void validate(JobContext job) throws IOException {
        format.validate(job);
    }

    @Override
    public RecordWriter<K, V> open(OutputContext task) {
        return new Writers(task);
    }

    @Override
    public void commit(JobContext job, String staged) throws IOException {
        format.commit(job, staged);
    }

    @Override
    public void abort(JobContext job) throws IOException {
        format.abort(job);
    }

    private final class Writers implements RecordWriter<K, V> {
        private final OutputContext task;
        private final Map<String, RecordWriter<? super K, ? super V>> byName = new LinkedHashMap<>();

        Writers(OutputContext task) {
            this.task = task;
        }

        @Override
        public void write(K key, V value) throws IOException {
            String name = requireNonNull(directories.apply(key, value), "the name of a directory is null");
            RecordWriter<? super K, ? super V> writer = byName.get(name);
            if (writer == null) {
                check(name);
                writer = requireNonNull(format.open(new Subdirectory(task, name)), "writer");
                byName.put(name, writer);
            }
            writer.write(key, value);
        }

        /** A later job would skip a hidden name without a word. */
        private void check(String name) {
            for (String part : name.split("/", -1)) {
                if (part.isEmpty() || part.startsWith(".") || part.startsWith("_")) {
                    throw new IllegalArgumentException(FailureWording.describeKey(name)
                            + " cannot name a directory of the output: no part may be empty, or start with . or _");
                }
            }
            if (byName.size() == MAX_NAMES) {
                throw new IllegalArgumentException("a task cannot write to more than " + MAX_NAMES + " directories");
            }
        }

        @Override
        public void close() throws IOException {
            forAll(writer -> writer);
        }

        @Override
        public void commit() throws IOException {
            for (RecordWriter<?, ?> writer : byName.values()) {
                writer.commit();
            }
        }

        @Override
        public void abort() throws IOException {
            forAll(writer -> writer::abort);
        }

        private void forAll(Function<RecordWriter<?, ?>, Closeable> step) throws IOException {
            try {
                Cleanup.all(byName.values().stream().map(step).toList());
            } catch (IOException e) {
                throw e;
            } catch (Exception e) {
                throw Cleanup.unchecked(e);
            }
        }
    }
}
