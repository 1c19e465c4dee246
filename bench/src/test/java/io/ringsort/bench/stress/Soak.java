package io.ringsort.bench.stress;

import io.ringsort.bench.measure.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs one {@link SoakRound} after another in this JVM, and prints its result as JSON or the seed that failed. */
final class Soak {
    /** A round takes about a second at most, so this long is a hang. */
    private static final int PATIENCE_MINUTES = 5;

    private Soak() {}

    /** Takes the directory for spills, the first seed and the seconds to go on for. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path temp = Path.of(args[0]);
        long firstSeed = Long.parseLong(args[1]);
        long seconds = Long.parseLong(args[2]);
        long start = System.nanoTime();
        Map<String, Long> outcomes = new TreeMap<>();
        long records = 0;
        long seed = firstSeed;
        do {
            SoakRound round = new SoakRound(seed, temp);
            FutureTask<String> outcome = new FutureTask<>(round::run);
            Thread thread = new Thread(outcome, "soak");
            thread.setDaemon(true);
            thread.start();
            try {
                outcomes.merge(outcome.get(PATIENCE_MINUTES, TimeUnit.MINUTES), 1L, Long::sum);
            } catch (ExecutionException | TimeoutException e) {
                throw new IllegalStateException(
                        round + " failed; repeat it with: bin/stress soak --seed " + seed + " --seconds 0", e);
            }
            records += round.records();
            seed++;
        } while (TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) < seconds);
        System.out.println(Json.MAPPER.writeValueAsString(
                new SoakResult(firstSeed, seed - firstSeed, records, seconds, outcomes)));
    }
}
