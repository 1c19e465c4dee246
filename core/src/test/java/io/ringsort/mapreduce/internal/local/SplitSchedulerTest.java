package io.ringsort.mapreduce.internal.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitSchedulerTest {
    @Test
    void assignsEverySplitOnceWhoeverIsFaster() {
        for (int seed = 0; seed < 2_000; seed++) {
            Random random = new Random(seed);
            List<MapSplit> splits = random.ints(1 + random.nextInt(30), 0, 20)
                    .mapToObj(bits -> new MapSplit(0, Split.of("file", 0, (1L << bits) - 1)))
                    .toList();
            int threads = 1 + random.nextInt(Math.min(6, splits.size()));
            SplitScheduler scheduler = new SplitScheduler(splits, threads);
            Map<Integer, List<Integer>> byFirst = new TreeMap<>();
            List<SplitScheduler.Batch> held = new ArrayList<>(Collections.nCopies(threads, null));
            while (!held.isEmpty()) {
                int thread = random.nextInt(1 + random.nextInt(held.size()));
                int split = held.get(thread) == null ? -1 : held.get(thread).next();
                if (split < 0) {
                    held.set(thread, scheduler.take());
                    if (held.get(thread) == null) {
                        held.remove(thread);
                        continue;
                    }
                    split = held.get(thread).first();
                }
                byFirst.computeIfAbsent(held.get(thread).first(), first -> new ArrayList<>())
                        .add(split);
            }

            assertThat(byFirst.values().stream().flatMap(List::stream))
                    .as("seed %d", seed)
                    .isEqualTo(IntStream.range(0, splits.size()).boxed().toList());
        }
    }
}
