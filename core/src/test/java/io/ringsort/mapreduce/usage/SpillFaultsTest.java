package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.RingsortException;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.testing.FaultyStorage;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.internal.local.LocalJob;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpillFaultsTest extends JobFixture {
    @Test
    void eachOperationOnASpillFailingInTurnFailsTheJobAndCommitsNothing() throws IOException {
        List<String> words = randomWords(1, 1200, 1000);
        write("in/one", text(words.subList(0, 600)));
        write("in/two", text(words.subList(600, 1200)));
        Job job = words(path("in"))
                .reduce((word, ones, out) -> ones.forEach(one -> out.emit(word, one)))
                .reducers(2)
                .writing(out())
                .settings(settings().spillPercent(0.01).sortFactor(2));
        for (int next = 0; ; next++) {
            int failing = next;
            IOException cause = new IOException("operation " + failing);
            FaultyStorage storage = new FaultyStorage((number, operation, file) -> {
                if (number == failing) {
                    throw cause;
                }
            });
            LocalJob running = LocalJob.submit(job, FileStore.local(), new Listener() {}, storage);

            Throwable thrown = catchThrowable(running::await);

            storage.assertReleased();
            if (failing >= storage.operations()) {
                assertThat(thrown).isNull();
                assertThat(running.statistics().mergePasses()).isGreaterThan(1);
                assertThat(lines("out").stream().sorted().toList())
                        .isEqualTo(words.stream()
                                .map(word -> word + "\t1")
                                .sorted()
                                .toList());
                return;
            }
            assertThat(thrown)
                    .as("operation %d", failing)
                    .isInstanceOf(RingsortException.class)
                    .rootCause()
                    .isSameAs(cause);
            assertThat(names("")).as("operation %d", failing).containsExactly("in");
        }
    }
}
