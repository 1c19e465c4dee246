package io.ringsort.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.cli.report.Report.Fill;
import io.ringsort.cli.report.Report.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimeSlicesTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void keepsLongSpansAndTheGapsBetweenThem() {
        TimeSlices slices = new TimeSlices();
        slices.add(Phase.SORT, 0, 10 * SECOND);
        slices.add(Phase.COLLECT, 10 * SECOND, 20 * SECOND);
        slices.add(Phase.MERGE, 50 * SECOND, 60 * SECOND);

        List<Span> spans = slices.history("main").spans();

        assertThat(spans)
                .containsExactly(new Span("sort", 0, 10), new Span("collect", 10, 20), new Span("merge", 50, 60));
    }

    @Test
    void keepsEachPhasesTotalOverAMillionSpansInBoundedSpace() {
        Random random = new Random(1);
        TimeSlices slices = new TimeSlices();
        Map<String, Double> expected = new HashMap<>();
        long now = 0;
        for (int i = 0; i < 1_000_000; i++) {
            Phase phase =
                    List.of(Phase.MERGE, Phase.MERGE, Phase.WAIT, Phase.REDUCE).get(random.nextInt(4));
            int nanos = random.nextInt(400_000);
            slices.add(phase, now, now + nanos);
            expected.merge(phase.name().toLowerCase(Locale.ROOT), nanos / 1e9, Double::sum);
            now += nanos + random.nextInt(1000);
        }

        List<Span> spans = slices.history("main").spans();

        assertThat(spans).hasSizeLessThan(4000);
        for (int i = 1; i < spans.size(); i++) {
            assertThat(spans.get(i).start())
                    .isGreaterThanOrEqualTo(spans.get(i - 1).end());
        }
        expected.forEach((phase, seconds) -> assertThat(spans.stream()
                        .filter(span -> span.phase().equals(phase))
                        .mapToDouble(span -> span.end() - span.start())
                        .sum())
                .isCloseTo(seconds, within(0.002)));
    }

    @Test
    void keepsEarlyFillsAsTheRunGrows() {
        TimeSlices slices = new TimeSlices();
        slices.fill(0, 0.25);
        slices.fill(3600 * SECOND, 0.75);
        assertThat(slices.history("main").ringFill()).extracting(Fill::fill).containsExactly(0.25, 0.75);
    }
}
