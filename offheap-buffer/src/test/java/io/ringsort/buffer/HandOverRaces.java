package io.ringsort.buffer;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.spi.Collector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.openjdk.jcstress.infra.results.L_Result;

/** jcstress tests of the real buffer, which {@link HandOverTest} runs. An outcome that is not listed is forbidden. */
public final class HandOverRaces {
    /** The second overwrites the first, so it must wait for that one's spill. The third goes in beside a spill. */
    private static final List<Rec> LAPPING = HandOverTest.recordsOf(530 << 10, 530 << 10, 100);

    private static final List<Rec> FEW = Sorts.numbered(8, 1 << 30, 1);

    private HandOverRaces() {}

    private static Engine.Builder engine(double spillPercent, int threads, HeapStorage storage) {
        return Engines.unsigned(Sorts.SMALL.spillPercent(spillPercent).threads(threads))
                .storage(storage);
    }

    private static String sort(SortBuffer buffer, List<Rec> toCollect, List<Rec> all) {
        try {
            List<Rec> output = new ArrayList<>();
            Engines.collect(buffer.collector(), toCollect);
            buffer.finish().open(0, 1, false).drainTo(Engines.into(output));
            return output.equals(Sorts.listSort(all)) ? "whole" : "damaged";
        } catch (IllegalStateException e) {
            return e.getMessage();
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "whole", expect = ACCEPTABLE, desc = "each side saw all that the other did to the ring")
    public static class CollectorAndSpiller {
        private final CompletableFuture<Runnable> work = new CompletableFuture<>();

        @Actor
        public void collector(L_Result result) {
            try (SortBuffer buffer = engine(0.5, 2, new HeapStorage())
                    .threadFactory(body -> new Thread() {
                        @Override
                        public void start() {
                            work.complete(body);
                        }
                    })
                    .openBuffer()) {
                result.r1 = sort(buffer, LAPPING, LAPPING);
            } finally {
                work.complete(() -> {});
            }
        }

        @Actor
        public void spiller() {
            work.join().run();
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "whole", expect = ACCEPTABLE, desc = "either producer may spill what the other collected")
    public static class TwoProducers {
        private final SortBuffer buffer = engine(0.0001, 1, new HeapStorage()).openBuffer();

        private void produce(List<Rec> records) {
            try (Collector collector = buffer.newCollector()) {
                Engines.collect(collector, records);
            }
        }

        @Actor
        public void first() {
            produce(FEW.subList(0, 4));
        }

        @Actor
        public void second() {
            produce(FEW.subList(4, 8));
        }

        @Arbiter
        public void read(L_Result result) {
            try (buffer) {
                result.r1 = sort(buffer, List.of(), FEW);
            }
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "whole, clean", expect = ACCEPTABLE, desc = "the close came last")
    @Outcome(id = "the sort is closed, clean", expect = ACCEPTABLE, desc = "the close came first, or in between")
    public static class SortAndClose {
        private final HeapStorage storage = new HeapStorage();
        private final SortBuffer buffer = engine(0.0001, 1, storage).openBuffer();
        private final CompletableFuture<Void> begun = new CompletableFuture<>();

        @Actor
        public void sorter(LL_Result result) {
            begun.complete(null);
            result.r1 = sort(buffer, FEW, FEW);
        }

        @Actor
        public void closer() {
            begun.join();
            buffer.close();
        }

        @Arbiter
        public void check(LL_Result result) {
            result.r2 = storage.isEmpty() ? "clean" : "leaked";
        }
    }
}
