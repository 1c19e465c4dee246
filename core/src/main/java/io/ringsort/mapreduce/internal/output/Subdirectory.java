package io.ringsort.mapreduce.internal.output;

import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.OutputContext;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The output context of a format that writes into one of a task's subdirectories, of which there may be thousands. */
public record Subdirectory(OutputContext task, String name) implements OutputContext {
    /** An output that can put off writing a file, so that it need not be open until the task ends. */
    interface Deferring {
        OutputStream createDeferrable(String name, @Nullable Compression compression) throws IOException;
    }

    /** Creates a file, through {@code compression} unless that is null. A file that is put off holds no compressor. */
    public static OutputStream create(OutputContext context, String file, @Nullable Compression compression)
            throws IOException {
        OutputContext root = taskOf(context);
        String path = pathOf(context, file);
        if (context instanceof Subdirectory && root instanceof Deferring deferring) {
            return deferring.createDeferrable(path, compression);
        }
        return compression == null ? root.create(path) : compression.compress(root.create(path));
    }

    /** Returns the task's own context, below any subdirectories. */
    public static OutputContext taskOf(OutputContext context) {
        return context instanceof Subdirectory inner ? taskOf(inner.task()) : context;
    }

    /** Returns the path in {@link #taskOf} of a file in {@code context}. */
    public static String pathOf(OutputContext context, String file) {
        return context instanceof Subdirectory inner ? pathOf(inner.task(), inner.name() + "/" + file) : file;
    }

    @Override
    public OutputStream create(String file) throws IOException {
        return create(this, file, null);
    }

    @Override
    public String fileName() {
        return task.fileName();
    }

    @Override
    public Counter counter(String group, String counter) {
        return task.counter(group, counter);
    }

    @Override
    public <T> T cached(CacheFile<T> file) {
        return task.cached(file);
    }

    @Override
    public FileStore files() {
        return task.files();
    }

    @Override
    public Optional<String> property(String property) {
        return task.property(property);
    }
}
