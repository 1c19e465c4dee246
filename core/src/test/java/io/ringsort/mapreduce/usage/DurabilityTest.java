package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** What a power cut would leave once {@code _SUCCESS} is there. */
class DurabilityTest extends JobFixture {
    /** Knows which files have bytes, and which directories names, that no sync has covered. */
    private static final class CachingStore extends MemoryStore {
        final Set<String> dirty = new TreeSet<>();
        final List<String> dirtyAtSuccess = new ArrayList<>(List.of("no _SUCCESS"));

        private static String parentOf(String path) {
            return path.contains("/") ? path.substring(0, path.lastIndexOf('/')) : ".";
        }

        @Override
        public synchronized MemoryStore put(String file, byte[] bytes) {
            dirty.add(file);
            return super.put(file, bytes);
        }

        @Override
        public synchronized OutputStream create(String file) throws IOException {
            dirty.add(parentOf(file));
            return super.create(file);
        }

        @Override
        public synchronized void createDirectories(String directory) {
            for (String path = directory; find(path).isEmpty(); path = parentOf(path)) {
                dirty.add(parentOf(path));
            }
            super.createDirectories(directory);
        }

        @Override
        public synchronized void rename(String from, String to) throws IOException {
            if (to.endsWith("_SUCCESS")) {
                dirtyAtSuccess.clear();
                dirtyAtSuccess.addAll(dirtyOutsideStaging());
            }
            super.rename(from, to);
            for (String path : List.copyOf(dirty)) {
                if ((path + "/").startsWith(from + "/") && dirty.remove(path)) {
                    dirty.add(to + path.substring(from.length()));
                }
            }
            dirty.add(parentOf(to));
        }

        @Override
        public synchronized void sync(String path) throws IOException {
            dirty.remove(path.replaceAll("/$", ""));
        }

        List<String> dirtyOutsideStaging() {
            return dirty.stream()
                    .filter(path -> !path.contains(".ringsort-job-"))
                    .toList();
        }
    }

    /** Writes one more file when the job commits. */
    private record Summarized(OutputFormat<Text, Long> format) implements OutputFormat<Text, Long> {
        @Override
        public String directory() {
            return format.directory();
        }

        @Override
        public RecordWriter<Text, Long> open(OutputContext task) throws IOException {
            return format.open(task);
        }

        @Override
        public void commit(JobContext job, String staged) throws IOException {
            job.files().create(staged + "/summary").close();
        }
    }

    @Test
    void everyFileAndDirectoryIsSyncedBeforeSuccessAppears() {
        CachingStore store = new CachingStore();
        store.put("in", "a b c a");
        store.dirty.clear();
        NamedOutput<Text, Long> seen = NamedOutput.of("seen", TextOutput::to);
        Job job = words("in")
                .<Text, Long>reduce((word, counts, out) -> {
                    out.emit(word, 1L);
                    out.emit(seen, word, 1L);
                })
                .reducers(2)
                .writing(
                        new Summarized(DividedOutput.of(TextOutput.to("new/parents/out"), (word, n) -> "deep/" + word)))
                .alsoWriting(seen);

        LocalRunner.submit(job.settings(settings()), store).await();

        assertThat(store.paths()).contains("new/parents/out/deep/a/part-r-00000", "new/parents/out/summary");
        assertThat(store.dirtyAtSuccess).isEmpty();
        assertThat(store.dirtyOutsideStaging()).isEmpty();
    }

    /** Returns a job that writes 5 MB, and then waits for {@code synced}. */
    private Job writingUntil(CountDownLatch synced) {
        return Job.reading(TextInput.of("in"))
                .map(Codecs.STRING, Codecs.LONG, (offset, line, out) -> {
                    for (long i = 0; i < 5_000; i++) {
                        out.emit("x".repeat(1_000), i);
                    }
                    synced.await();
                })
                .writing(TextOutput.to("out"));
    }

    @Test
    void aLargeFileIsSyncedWhileItIsWrittenAndAFailureThenIsNotForgotten() {
        CountDownLatch synced = new CountDownLatch(1);
        IOException failure = new IOException("Input/output error");
        MemoryStore store = new MemoryStore() {
            @Override
            public void sync(String path) throws IOException {
                if (path.endsWith("part-m-00000") && synced.getCount() > 0) {
                    synced.countDown();
                    throw failure;
                }
            }
        }.put("in", "a");

        assertThatThrownBy(LocalRunner.submit(writingUntil(synced), store)::await)
                .isInstanceOf(JobException.class)
                .hasCause(failure);
        assertThat(store.paths()).containsExactly("in");
    }

    @Test
    void theLocalStoreSyncsFilesAndDirectoriesAndMissesNone() throws IOException {
        FileStore.local().sync(write("file", "a"));
        FileStore.local().sync(dir.toString());

        assertThatThrownBy(() -> FileStore.local().sync(path("gone"))).isInstanceOf(NoSuchFileException.class);
    }
}
