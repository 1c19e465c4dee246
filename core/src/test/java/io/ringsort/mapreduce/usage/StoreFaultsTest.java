package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class StoreFaultsTest extends JobFixture {
    private final IOException fault = new IOException("injected");
    private final AtomicInteger untilFault = new AtomicInteger();

    private void step() throws IOException {
        if (untilFault.decrementAndGet() == 0) {
            throw fault;
        }
    }

    private FileStore faulty(FileStore store) {
        return (FileStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {FileStore.class}, (proxy, method, arguments) -> {
                    step();
                    try {
                        Object result = method.invoke(store, arguments);
                        return result instanceof InputStream in
                                ? faulty(in)
                                : result instanceof OutputStream out ? faulty(out) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private InputStream faulty(InputStream stream) {
        return new FilterInputStream(stream) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                step();
                return in.read(bytes, offset, Math.min(length, 5));
            }

            @Override
            public void close() throws IOException {
                in.close();
                step();
            }
        };
    }

    private OutputStream faulty(OutputStream stream) {
        return new FilterOutputStream(stream) {
            @Override
            public void write(int b) throws IOException {
                step();
                out.write(b);
            }

            @Override
            public void close() throws IOException {
                out.close();
                step();
            }
        };
    }

    @Test
    void eachOperationFailingInTurnGivesTheWholeOutputOrItsError() throws IOException {
        write("in/one", "c a b\nb c\n");
        write("in/two", "c\n");
        Job job = words(path("in"))
                .reduce(Reducer.folding(Long::sum))
                .reducers(2)
                .writing(out())
                .settings(settings());
        FileStore store = faulty(FileStore.local());
        int failures = 0;
        for (int operation = 1; untilFault.get() <= 0; operation++) {
            untilFault.set(operation);

            Throwable thrown =
                    catchThrowable(() -> LocalRunner.submit(job, store).await());

            if (thrown == null) {
                assertThat(lines("out")).containsExactly("a\t1", "c\t3", "b\t2");
                for (String name : names("")) { // the last operation of all deletes what was staged
                    if (!name.equals("in")) {
                        FileStore.local().delete(path(name));
                    }
                }
            } else {
                failures++;
                assertThat(thrown)
                        .as("operation %d", operation)
                        .isInstanceOf(JobException.class)
                        .rootCause()
                        .isSameAs(fault);
                assertThat(names("")).as("operation %d", operation).containsExactly("in");
            }
        }
        assertThat(failures).isGreaterThan(40);
    }

    @Test
    void anOutputThatAppearsMeanwhileIsLeftAlone() throws IOException {
        Job job = words(write("in", "a"))
                .reduce((word, counts, out) -> write("out/theirs", "kept"))
                .writing(out());

        assertThatThrownBy(() -> run(job)).hasMessageContaining("already exists");
        assertThat(names("out")).containsExactly("theirs");
    }

    @Test
    void aDeviceOrABrokenLinkIsNotTakenForAnEmptyFile() throws IOException {
        Files.createDirectory(dir.resolve("in"));
        Files.createSymbolicLink(dir.resolve("in/link"), dir.resolve("gone"));

        assertThatThrownBy(() -> run(wordCount("/dev/null"))).hasMessageContaining("not a regular file");
        assertThatThrownBy(() -> run(wordCount(path("in")))).hasMessageContaining("link does not exist");
    }

    @Test
    void theNextJobRemovesWhatAKilledOneStagedButNotWhatALiveOneHas() throws Exception {
        String in = write("in", "a");
        Process child =
                ChildJvm.with("-Xmx64m").command(Stuck.class, in, path("stuck")).start();
        try {
            assertThat(child.inputReader().readLine()).isEqualTo("mapping");
            run(wordCount(in));
            assertThat(names("")).filteredOn(name -> name.startsWith(".")).hasSize(2);
        } finally {
            child.destroyForcibly().waitFor();
        }

        run(words(in).writing(TextOutput.to(path("stuck"))));

        assertThat(names("")).containsExactly("in", "out", "stuck");
    }

    static final class Stuck {
        public static void main(String[] args) {
            LocalRunner.run(Job.reading(TextInput.of(args[0]))
                    .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {
                        System.out.println("mapping");
                        System.in.read();
                    })
                    .writing(TextOutput.to(args[1])));
        }
    }
}
