package io.ringsort.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.apache.hadoop.mapreduce.JobStatus.State.FAILED;
import static org.apache.hadoop.mapreduce.JobStatus.State.KILLED;
import static org.apache.hadoop.mapreduce.JobStatus.State.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.CancelledException;
import io.ringsort.codec.Codecs;
import io.ringsort.hadoop.ScriptedCluster.Attempt;
import io.ringsort.hadoop.ScriptedCluster.Master;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Attempts fail, masters die and news comes late. The output is whole or absent, and the submitter says which. */
class YarnCommitTest {
    private static final List<String> HEARD = new CopyOnWriteArrayList<>();

    /** Each runs once, at the format's next event of that name. */
    private static final Map<String, Runnable> MISHAPS = new ConcurrentHashMap<>();

    @TempDir
    Path directory;

    private Path results;
    private JobHandle job;
    private ScriptedCluster cluster;

    /** Copies its input, and tells what its format hears. */
    public static final class Copy implements JobDefinition {
        @Override
        public List<Job> jobs(List<String> arguments) {
            return List.of(Job.reading(TextInput.of(arguments.get(0)))
                    .map(Codecs.LONG, Codecs.TEXT, (offset, line, out) -> out.emit(offset, line))
                    .writing(new Telling(arguments.get(1))));
        }
    }

    private record Telling(String directory) implements OutputFormat<Object, Object> {
        private static void hear(String event) {
            HEARD.add(event);
            Runnable mishap = MISHAPS.remove(event);
            if (mishap != null) {
                mishap.run();
            }
        }

        @Override
        public RecordWriter<Object, Object> open(OutputContext task) throws IOException {
            hear("open");
            OutputStream file = task.create(task.fileName());
            return new RecordWriter<>() {
                @Override
                public void write(Object key, Object value) throws IOException {
                    file.write(value.toString().getBytes(UTF_8));
                }

                @Override
                public void close() {
                    hear("close");
                }

                @Override
                public void commit() {
                    hear("commit task");
                }

                @Override
                public void abort() {
                    hear("abort task");
                }
            };
        }

        @Override
        public void commit(JobContext job, String staged) {
            hear("commit job");
        }

        @Override
        public void abort(JobContext job) {
            hear("abort job");
        }
    }

    @BeforeEach
    void submit() throws IOException {
        HEARD.clear();
        MISHAPS.clear();
        results = Files.createDirectory(directory.resolve("results"));
        Configuration conf = HadoopJobs.local(directory.resolve("scratch"));
        conf.set(MRConfig.FRAMEWORK_NAME, ScriptedCluster.FRAMEWORK);
        conf.setInt("mapreduce.client.progressmonitor.pollinterval", 2);
        Path input = Files.writeString(directory.resolve("in"), "a\nb\n");
        job = YarnRunner.submit(conf, Copy.class, 0, input.toString(), results + "/out");
        cluster = ScriptedCluster.current();
    }

    @AfterEach
    void nothingIsLeftStaged() throws IOException {
        cluster.end(KILLED); // if the test has failed before it could
        catchThrowable(job::await);
        assertThat(files()).noneMatch(path -> path.contains("ringsort-"));
    }

    private List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.map(path -> directory.relativize(path).toString()).toList();
        }
    }

    private Master masterWithItsTaskDone() throws Exception {
        Master master = cluster.master(1).setUp();
        master.attempt(0).run();
        return master;
    }

    private void assertCommitted(JobStatus.State reported) throws IOException {
        cluster.end(reported);
        job.await();
        assertThat(Corpus.parts(results.resolve("out"))).isEqualTo(Map.of("part-m-00000", "ab"));
        assertThat(results.resolve("out/_SUCCESS")).exists();
        assertThat(HEARD).containsOnlyOnce("commit job").doesNotContain("abort job");
    }

    private Throwable assertAborted(JobStatus.State reported) {
        cluster.end(reported);
        Throwable thrown = catchThrowable(job::await);
        assertThat(thrown).isInstanceOf(reported == KILLED ? CancelledException.class : JobException.class);
        assertThat(results).isEmptyDirectory();
        assertThat(HEARD).containsOnlyOnce("abort job").endsWith("abort job");
        return thrown;
    }

    private static void failOnce(String event, boolean withAnError) {
        MISHAPS.put(event, () -> {
            if (withAnError) {
                throw new OutOfMemoryError("no " + event);
            }
            throw new IllegalStateException("no " + event);
        });
    }

    @ParameterizedTest
    @CsvSource({"open, false", "close, true", "commit task, false", "commit task, true"})
    void aTaskThatFailsOnceIsMadeUpForByItsRetry(String event, boolean withAnError) throws Exception {
        Master master = cluster.master(1).setUp();
        failOnce(event, withAnError);
        Attempt first = master.attempt(0);
        assertThatThrownBy(first::run).hasRootCauseMessage("no " + event);
        master.abort(first);
        HEARD.clear();

        master.attempt(0).run();
        master.commit();

        assertThat(HEARD).containsExactly("open", "close", "commit task", "commit job");
        assertCommitted(SUCCEEDED);
    }

    @Test
    void anAttemptCommitsOnlyWithTheMastersLeaveAndOneThatIsKilledLosesItsFiles() throws Exception {
        Master master = cluster.master(1).setUp();
        Attempt duplicate = master.attempt(0);
        assertThatThrownBy(() -> duplicate.run(() -> {
                    throw new IllegalStateException("killed");
                }))
                .hasMessage("killed");
        assertThat(HEARD).containsExactly("open", "close");
        assertThat(files()).anyMatch(path -> path.endsWith("/part-m-00000"));
        master.abort(duplicate);
        assertThat(files()).noneMatch(path -> path.endsWith("/part-m-00000"));

        master.attempt(0).run();
        master.commit();
        assertCommitted(SUCCEEDED);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void anAttemptThatIsLostAfterItsCommitNeedsARetry(boolean retried) throws Exception {
        Master master = cluster.master(1).setUp();
        Attempt lost = master.attempt(0);
        lost.run();
        master.abort(lost);

        if (retried) {
            master.attempt(0).run();
            master.commit();
            assertCommitted(SUCCEEDED);
        } else {
            assertThatThrownBy(master::commit).hasMessageContaining("part-m-00000");
            master.abort(FAILED);
            assertThat(assertAborted(FAILED)).hasMessageContaining("part-m-00000");
        }
    }

    @Test
    void aRestartedMasterDoesNotTellTheFormatThatTheJobHasFailed() throws Exception {
        masterWithItsTaskDone();
        Master second = cluster.master(2);
        second.abort(FAILED);
        assertThat(results).isEmptyDirectory();
        second.setUp().attempt(0).run();
        second.commit();

        assertCommitted(SUCCEEDED);
    }

    @Test
    void aRestartedMasterCannotReviveAJobThatWasAborted() throws Exception {
        masterWithItsTaskDone().abort(FAILED);
        Master second = cluster.master(2);
        second.abort(FAILED);

        assertThatThrownBy(second::setUp).hasMessageContaining("aborted");
        second.abort(FAILED);
        assertAborted(FAILED);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void theAbortThatEveryMasterMakesAsItExitsChangesNothing(boolean committed) throws Exception {
        Master master = masterWithItsTaskDone();
        if (committed) {
            master.commit();
            assertCommitted(SUCCEEDED);
        } else {
            master.abort(FAILED);
            assertAborted(FAILED);
        }
        HEARD.clear();
        List<String> before = files();

        master.abort(KILLED);

        assertThat(HEARD).isEmpty();
        assertThat(files()).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void aCancelIsHeardWhenAllTasksAreDone() throws Exception {
        Master master = masterWithItsTaskDone();
        cluster.reportAllTasksDone();
        assertThat(job.mapProgress()).isEqualTo(1);

        job.cancel();

        assertThat(cluster.killRequested.await(20, SECONDS)).isTrue();
        master.abort(KILLED);
        assertThatThrownBy(master::commit).hasMessageContaining("aborted");
        assertAborted(KILLED);
    }

    @Test
    void aKillDuringTheCommitWaitsForItAndTheJobHasSucceeded() throws Exception {
        Master master = masterWithItsTaskDone();
        FutureTask<Throwable> abort = new FutureTask<>(() -> catchThrowable(() -> master.abort(KILLED)));
        MISHAPS.put("commit job", () -> {
            Thread aborter = new Thread(abort);
            aborter.start();
            while (aborter.isAlive() && aborter.getState() != Thread.State.BLOCKED) {
                Thread.yield();
            }
        });

        master.commit();

        assertThat(abort.get()).isNull();
        assertCommitted(KILLED);
    }

    @ParameterizedTest
    @EnumSource(names = {"KILLED", "FAILED"})
    void aJobWhoseMasterDiesAfterTheCommitHasSucceeded(JobStatus.State reported) throws Exception {
        masterWithItsTaskDone().commit();
        assertCommitted(reported);
    }

    @ParameterizedTest
    @EnumSource(names = {"KILLED", "FAILED"})
    void theSubmitterAbortsForAMasterThatWasKilledOutright(JobStatus.State reported) throws Exception {
        masterWithItsTaskDone();
        assertAborted(reported);
    }

    @Test
    void aJobThatFailedIsNoSuccessThoughYarnWithoutAHistoryServerSaysSo() throws Exception {
        Master master = masterWithItsTaskDone();
        failOnce("commit job", false);
        assertThatThrownBy(master::commit).hasRootCauseMessage("no commit job");
        master.abort(FAILED);

        assertThat(assertAborted(SUCCEEDED)).hasRootCauseMessage("no commit job");
    }

    @Test
    void anotherJobsSuccessInTheSameDirectoryIsNotTakenForOurs() throws Exception {
        masterWithItsTaskDone();
        Path theirs =
                Files.createFile(Files.createDirectory(results.resolve("out")).resolve("_SUCCESS"));
        cluster.end(KILLED);

        assertThatThrownBy(job::await).isInstanceOf(CancelledException.class);
        assertThat(theirs).exists();
    }

    @Test
    void theLastCountsStayButAreNotCalledFinalWhenTheClusterHasForgottenThem() throws Exception {
        Master master = masterWithItsTaskDone();
        cluster.reportAllTasksDone();
        master.commit();

        assertCommitted(SUCCEEDED);
        assertThat(job.counters().get(StandardCounter.MAP_INPUT_RECORDS)).isEqualTo(2);
        assertThatThrownBy(job.await()::counters).hasMessageContaining("job history server");
    }
}
