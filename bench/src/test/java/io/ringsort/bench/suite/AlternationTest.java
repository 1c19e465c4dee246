package io.ringsort.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.bench.process.ProcessBench;
import java.util.List;
import org.junit.jupiter.api.Test;

class AlternationTest {
    private static Trial side(String name, int iterations) {
        return Trial.of(Table.PROCESS, "sort", name, ProcessBench.class).repeated(1, iterations);
    }

    private static List<String> turns(Trial... row) {
        return Alternation.of(List.of(row)).stream()
                .map(fork -> fork.id().side() + fork.iterations())
                .toList();
    }

    @Test
    void quickSidesRunBeforeAndAfterTheSlowOnes() {
        assertThat(turns(side("slow", 2), side("a", 5), side("b", 4))).containsExactly("b2", "a3", "slow2", "a3", "b2");
    }

    @Test
    void sideWithNoRivalRunsOnce() {
        assertThat(turns(side("a", 8))).containsExactly("a8");
    }
}
