package io.ringsort.mapreduce.internal.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.mapreduce.internal.output.TaskOutput;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import io.ringsort.mapreduce.internal.task.TaskHost;
import io.ringsort.mapreduce.usage.Fault;
import io.ringsort.mapreduce.usage.FaultyStore;
import io.ringsort.mapreduce.usage.MemoryStore;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Drives tasks as a cluster does: from shipped bytes, with attempts that fail, die or run twice. */
class AttemptsTest {
    private static final Map<String, String> WHOLE = Map.of(
            "out/_SUCCESS", "",
            "out/files/part-m-00000", "ab",
            "out/files/part-m-00001", "c",
            "out/files/late-m-00000", "b");

    private MemoryStore store;
    private Fault fault;
    private boolean renameCopies;
    private boolean formatSwallowsFailures;
    private int attempts;
    private Submission.Accepted accepted;

    /** What the writers have published outside the store, by file name, and what the job's format has heard. */
    private final Map<String, RecordWriter<?, ?>> published = new HashMap<>();

    private final List<String> heard = new ArrayList<>();

    private final TaskHost host = new TaskHost() {
        @Override
        public FileStore files() {
            return new FaultyStore(store, fault, renameCopies);
        }

        @Override
        public Optional<String> property(String name) {
            return Optional.empty();
        }

        @Override
        public void count(String group, String name, long amount) {}

        @Override
        public void progress(double fraction) {}
    };

    /** Each of its callbacks is a step that can fail. */
    private final class Publishing implements OutputFormat<Object, Object> {
        @Override
        public String directory() {
            return "out";
        }

        @Override
        public RecordWriter<Object, Object> open(OutputContext task) throws IOException {
            fault.step("open");
            OutputStream file = task.create("files/" + task.fileName());
            return new RecordWriter<>() {
                @Override
                public void write(Object key, Object value) throws IOException {
                    fault.step("write");
                    try {
                        file.write(value.toString().getBytes(UTF_8));
                        file.flush();
                    } catch (Throwable e) {
                        if (!formatSwallowsFailures) {
                            throw e;
                        }
                    }
                }

                @Override
                public void close() throws IOException {
                    fault.step("close");
                }

                @Override
                public void commit() throws IOException {
                    fault.step("commit of a writer");
                    published.put(task.fileName(), this);
                }

                @Override
                public void abort() throws IOException {
                    fault.step("abort of a writer");
                    published.remove(task.fileName(), this);
                }
            };
        }

        @Override
        public void commit(JobContext job, String staged) throws IOException {
            fault.step("commit of a format");
            heard.add("commit");
        }

        @Override
        public void abort(JobContext job) throws IOException {
            heard.add("abort");
            fault.step("abort of a format");
        }
    }

    private JobPlan plan() {
        NamedOutput<Object, Object> late = NamedOutput.of("late", directory -> new Publishing());
        return JobPlan.of(Job.reading(TextInput.of("in"))
                .map(Codecs.LONG, Codecs.TEXT, (offset, line, out) -> {
                    out.emit(offset, line);
                    if (offset > 0) {
                        out.emit(late, offset, line);
                    }
                })
                .writing(new Publishing())
                .alsoWriting(late));
    }

    @BeforeEach
    void submit() {
        store = new MemoryStore().put("in/1", "a\nb\n").put("in/2", "c\n");
        fault = Fault.none();
        published.clear();
        heard.clear();
        accepted = Submission.accept(plan(), host);
        committer().setUpJob();
    }

    private OutputCommitter committer() {
        return accepted.submission().committer(host);
    }

    private TaskOutput attempt(int task) {
        Submission shipped = Submission.decode(plan(), accepted.submission().encode());
        MapSplit split = MapSplit.decode(accepted.splits().get(task).encode());
        return shipped.map(split, task, "attempt" + attempts++, host, null, null);
    }

    private void commitTasks() {
        attempt(0).commit();
        attempt(1).commit();
    }

    private Map<String, String> output() {
        return store.paths().stream()
                .filter(path -> path.startsWith("out/") && !path.equals("out/files") && !path.contains("/."))
                .collect(Collectors.toMap(path -> path, store::text));
    }

    private void assertWhole(Object circumstances) {
        assertThat(output()).as("%s", circumstances).isEqualTo(WHOLE);
        assertThat(published).as("%s", circumstances).containsOnlyKeys("part-m-00000", "part-m-00001", "late-m-00000");
        assertThat(heard).as("%s", circumstances).containsExactly("commit", "commit");
    }

    /** What the cluster has done before the attempt that fails, and does after it. */
    enum History {
        RETRIED,
        REPLACED_BY_A_DUPLICATE,
        RUN_AGAIN_AFTER_ITS_COMMIT
    }

    static Stream<Arguments> faults() {
        return Stream.of(Fault.Kind.values())
                .flatMap(kind -> Stream.of(Arguments.of(kind, false), Arguments.of(kind, true)));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void anotherAttemptMakesUpForAFailureAtAnyStep(Fault.Kind kind, boolean renameCopies) {
        this.renameCopies = renameCopies;
        for (History history : History.values()) {
            int step = 1;
            while (failFirstTaskAt(new Fault(kind, step), history)) {
                step++;
            }
            assertThat(step).isGreaterThan(30);
        }
    }

    /** Returns whether the task had so many steps. */
    private boolean failFirstTaskAt(Fault planned, History history) {
        submit();
        TaskOutput duplicate = history == History.REPLACED_BY_A_DUPLICATE ? attempt(0) : null;
        if (history == History.RUN_AGAIN_AFTER_ITS_COMMIT) {
            attempt(0).commit();
        }
        fault = planned;
        Throwable thrown = catchThrowable(() -> attempt(0).commit());
        fault = Fault.none();
        if (thrown != null) {
            assertThat(thrown).as("%s", planned).rootCause().isSameAs(planned.thrown());
            (duplicate != null ? duplicate : attempt(0)).commit();
        }
        attempt(1).commit();
        commitJob();

        assertWhole(history + " after " + planned);
        assertThat(store.paths()).noneMatch(path -> path.contains(".ringsort"));
        return planned.hasStruck();
    }

    @ParameterizedTest
    @EnumSource(names = {"IO", "UNCHECKED", "ERROR"})
    void aFormatThatSwallowsAFailureCannotCommitAFileWithAHole(Fault.Kind kind) {
        formatSwallowsFailures = true;
        int step = 1;
        while (failFirstTaskAt(new Fault(kind, step), History.RETRIED)) {
            step++;
        }
    }

    @ParameterizedTest
    @MethodSource("faults")
    void anAttemptThatFailedAndIsNotRetriedFailsTheJob(Fault.Kind kind, boolean renameCopies) {
        this.renameCopies = renameCopies;
        for (int step = 1; step == 1 || fault.hasStruck(); step++) {
            submit();
            attempt(1).commit();
            Fault planned = new Fault(kind, step);
            fault = planned;
            catchThrowable(() -> attempt(0).commit());
            fault = Fault.none();

            if (catchThrowable(this::commitJob) == null) {
                assertWhole(planned);
            } else {
                assertThat(output()).as("%s", planned).isEmpty();
            }
            fault = planned;
        }
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aJobsCommitThatFailsAtAnyStepLeavesTheWholeOutputOrNone(Fault.Kind kind, boolean renameCopies) {
        this.renameCopies = renameCopies;
        int step = 0;
        Fault planned;
        do {
            submit();
            commitTasks();
            planned = new Fault(kind, ++step);
            fault = planned;
            Throwable thrown = catchThrowable(this::commitJob);
            fault = Fault.none();

            // No reader may take a part for the whole, not even until the abort.
            if (thrown == null || output().containsKey("out/_SUCCESS")) {
                assertWhole(planned);
                assertThat(thrown == null || kind == Fault.Kind.DEATH)
                        .as("%s", planned)
                        .isTrue();
            } else {
                assertThat(thrown).rootCause().isSameAs(planned.thrown());
                abort(thrown);
                assertThat(store.paths()).as("%s", planned).containsExactly("in", "in/1", "in/2");
                assertThat(heard).endsWith("abort", "abort");
            }
        } while (planned.hasStruck());
        assertThat(step).isGreaterThan(30);
    }

    private void commitJob() {
        committer().placeOutput(0);
        committer().markSuccess();
    }

    /** On a full heap a runner tries again. */
    private void abort(Throwable why) {
        committer().abortFormats(why);
        try {
            committer().discard(why);
        } catch (OutOfMemoryError e) {
            why.addSuppressed(e);
            committer().discard(why);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"IO", "ERROR"})
    void anAbortGoesOnAfterAFailureAtAnyStep(Fault.Kind kind) {
        for (int step = 1; step == 1 || fault.hasStruck(); step++) {
            submit();
            commitTasks();
            Exception why = new Exception("the job failed");
            fault = new Fault(kind, step);

            abort(why);

            assertThat(heard).containsExactly("abort", "abort");
            assertThat(why.getSuppressed()).hasSize(fault.hasStruck() ? 1 : 0);
            assertThat(output()).isEmpty();
        }
    }

    @Test
    void attemptsThatNeverCommitLeaveNoTrace() {
        TaskOutput slow = attempt(0);
        commitTasks();
        slow.abort(new Exception("another attempt has committed"));
        attempt(1);
        commitJob();

        assertWhole("one attempt aborted, and one never heard of again");
        assertThat(store.paths()).noneMatch(path -> path.contains(".ringsort"));
    }

    @Test
    void anAttemptThatWasGivenUpForDeadCannotDisplaceItsSuccessor() throws IOException {
        TaskOutput givenUp = attempt(0);
        committer().discardAttempt("attempt" + (attempts - 1));
        commitTasks();

        assertThatThrownBy(givenUp::commit).hasMessageContaining("is missing");
        commitJob();
        assertWhole("a late commit");
    }

    @Test
    void aJobWhoseTaskHasVanishedDoesNotCommit() {
        attempt(0).commit();

        assertThatThrownBy(this::commitJob).hasMessageContaining("no output of task m-00001");
        assertThat(store.find("out")).isEmpty();
    }

    @Test
    void aJobWithReducersAlsoNeedsEachMapThatCouldHaveWrittenANamedOutput() {
        JobPlan plan = JobPlan.of(Job.reading(TextInput.of("in"))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {})
                .reduce(Reducer.identity())
                .writing(TextOutput.to("out"))
                .alsoWriting(NamedOutput.of("unused", TextOutput::to)));
        OutputCommitter committer = Submission.accept(plan, host).submission().committer(host);
        committer.setUpJob();

        assertThatThrownBy(() -> committer.placeOutput(2)).hasMessageContaining("no output of task m-00000");
    }

    @Test
    void sampledRangesAndSplitsSurviveShipping() {
        JobPlan plan = JobPlan.of(Job.reading(TextInput.of("in/1"))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> out.emit(line, offset))
                .totalOrder()
                .reduce(Reducer.identity())
                .reducers(2)
                .writing(TextOutput.to("out")));
        byte[] shipped = Submission.accept(plan, host).submission().sample(host).encode();
        Split split =
                new Split(List.of(new Split.Range("é", 1L << 40, 7), new Split.Range("", 0, 0)), List.of("h1", "h2"));

        assertThat(Submission.decode(plan, shipped).partitions().boundaries()).containsExactly(new byte[] {1, 'b'});
        assertThat(MapSplit.decode(new MapSplit(3, split).encode())).isEqualTo(new MapSplit(3, split));
    }
}
