package io.ringsort.mapreduce.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import io.ringsort.mapreduce.usage.MemoryStore;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Drives tasks as a cluster does: from shipped bytes, with attempts that fail or run twice. */
class AttemptsTest {
    private final MemoryStore store = new MemoryStore().put("in", "a\nb\n");
    private final List<String> events = new ArrayList<>();
    private boolean failing;

    private final TaskHost host = new TaskHost() {
        @Override
        public FileStore files() {
            return store;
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

    private JobPlan plan() {
        OutputFormat<Object, Object> telling = new OutputFormat<>() {
            @Override
            public String directory() {
                return "out";
            }

            @Override
            public RecordWriter<Object, Object> open(OutputContext task) throws IOException {
                OutputStream file = task.create(task.fileName());
                return new RecordWriter<>() {
                    @Override
                    public void write(Object key, Object value) throws IOException {
                        file.write(value.toString().getBytes(UTF_8));
                    }

                    @Override
                    public void commit() {
                        events.add("commit");
                    }

                    @Override
                    public void abort() {
                        events.add("abort");
                    }
                };
            }
        };
        return JobPlan.of(Job.reading(TextInput.of("in"))
                .map(Codecs.LONG, Codecs.TEXT, (offset, line, out) -> {
                    out.emit(offset, line);
                    if (failing) {
                        throw new IOException("the node died");
                    }
                })
                .writing(telling));
    }

    private TaskOutput attempt(Submission.Accepted accepted, String attempt) {
        Submission shipped = Submission.decode(plan(), accepted.submission().encode());
        return MapTask.run(shipped, MapSplit.decode(accepted.splits().get(0).encode()), 0, attempt, host, null);
    }

    @Test
    void onlyTheFirstAttemptToCommitCounts() {
        Submission.Accepted accepted = Submission.accept(plan(), host);
        accepted.submission().committer(host).setUpJob();

        failing = true;
        assertThatThrownBy(() -> attempt(accepted, "0")).hasRootCauseMessage("the node died");
        failing = false;
        TaskOutput slow = attempt(accepted, "1");
        attempt(accepted, "2").commit();
        slow.commit();
        attempt(accepted, "never heard of again");
        accepted.submission().committer(host).commitJob();

        assertThat(events).containsExactly("abort", "commit", "abort");
        assertThat(store.paths()).containsExactly("in", "out", "out/_SUCCESS", "out/part-m-00000");
        assertThat(store.text("out/part-m-00000")).isEqualTo("ab");
    }

    @Test
    void aJobWhoseTaskHasVanishedDoesNotCommit() {
        OutputCommitter committer = Submission.accept(plan(), host).submission().committer(host);
        committer.setUpJob();

        assertThatThrownBy(committer::commitJob).hasMessageContaining("the files of 0 tasks, not 1");
        assertThat(store.find("out")).isEmpty();
    }

    @Test
    void sampledRangesAndSplitsSurviveShipping() {
        JobPlan plan = JobPlan.of(Job.reading(TextInput.of("in"))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> out.emit(line, offset))
                .totalOrder()
                .reduce(Reducer.identity())
                .reducers(2)
                .writing(TextOutput.to("out")));
        byte[] shipped = Submission.accept(plan, host).submission().sample(host).encode();
        Split split =
                new Split(List.of(new Split.Range("é", 1L << 40, 7), new Split.Range("", 0, 0)), List.of("h1", "h2"));

        assertThat(Submission.decode(plan, shipped).boundaries()).containsExactly(new byte[] {1, 'b'});
        assertThat(MapSplit.decode(new MapSplit(3, split).encode())).isEqualTo(new MapSplit(3, split));
    }
}
