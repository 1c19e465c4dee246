package io.ringsort.cli.report;

import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.cli.report.Report.Fill;
import io.ringsort.cli.report.Report.Span;
import io.ringsort.cli.report.Report.ThreadHistory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * One thread's history in constant memory. Spans come by the million, so time is cut into slices, each of which holds
 * the time spent in every phase and the ring's last fill. Whenever the run outgrows them, the slices double in length.
 */
@SuppressWarnings("EnumOrdinal") // only an index into arrays that never leave the process
final class TimeSlices {
    private static final int SLICES = 1024;
    private static final Phase[] PHASES = Phase.values();
    private static final double NO_FILL = -1;

    private final long[][] phaseNanos = new long[PHASES.length][SLICES];
    private final double[] fills = new double[SLICES];
    private long sliceNanos = 100_000;

    TimeSlices() {
        Arrays.fill(fills, NO_FILL);
    }

    /** Times are nanoseconds since the run began. */
    synchronized void add(Phase phase, long start, long end) {
        reach(end);
        for (long at = start; at < end; ) {
            int slice = (int) (at / sliceNanos);
            long next = Math.min(end, (slice + 1) * sliceNanos);
            phaseNanos[phase.ordinal()][slice] += next - at;
            at = next;
        }
    }

    synchronized void fill(long at, double share) {
        reach(at);
        fills[(int) (at / sliceNanos)] = share;
    }

    private void reach(long time) {
        for (; time >= SLICES * sliceNanos; sliceNanos *= 2) {
            for (int slice = 0; slice < SLICES; slice++) {
                boolean past = slice < SLICES / 2;
                for (long[] nanos : phaseNanos) {
                    nanos[slice] = past ? nanos[2 * slice] + nanos[2 * slice + 1] : 0;
                }
                fills[slice] = past ? lastFill(2 * slice) : NO_FILL;
            }
        }
    }

    private double lastFill(int pair) {
        return fills[pair + 1] == NO_FILL ? fills[pair] : fills[pair + 1];
    }

    synchronized ThreadHistory history(String name) {
        List<Span> spans = new ArrayList<>();
        List<Fill> ringFill = new ArrayList<>();
        Phase last = Phase.OUTSIDE;
        for (int slice = 0; slice < SLICES; slice++) {
            last = layOut(slice, last, spans);
            if (fills[slice] != NO_FILL) {
                ringFill.add(new Fill(seconds(slice * sliceNanos), Math.round(fills[slice] * 1000) / 1000.0));
            }
        }
        return new ThreadHistory(name, spans, ringFill);
    }

    /** Puts a slice's phases end to end, starting with the one that the last slice ended in, and returns the last. */
    private Phase layOut(int slice, Phase first, List<Span> spans) {
        Phase last = first;
        // Work that follows a pause is the start of something, and so belongs at the slice's end.
        boolean afterPause = slice > 0 && busyNanos(slice - 1) == 0;
        long at = slice * sliceNanos + (afterPause ? Math.max(0, sliceNanos - busyNanos(slice)) : 0);
        for (int i = 0; i < PHASES.length; i++) {
            Phase phase = PHASES[(first.ordinal() + i) % PHASES.length];
            long end = Math.min(at + phaseNanos[phase.ordinal()][slice], (slice + 1) * sliceNanos);
            if (seconds(end) > seconds(at)) {
                append(spans, new Span(phase.name().toLowerCase(Locale.ROOT), seconds(at), seconds(end)));
                last = phase;
            }
            at = end;
        }
        return last;
    }

    private long busyNanos(int slice) {
        return Arrays.stream(phaseNanos).mapToLong(nanos -> nanos[slice]).sum();
    }

    private static void append(List<Span> spans, Span span) {
        Span before = spans.isEmpty() ? null : spans.get(spans.size() - 1);
        if (before != null && before.phase().equals(span.phase()) && before.end() >= span.start()) {
            spans.set(spans.size() - 1, new Span(span.phase(), before.start(), span.end()));
        } else {
            spans.add(span);
        }
    }

    /** To the microsecond, which keeps the JSON short. */
    static double seconds(long nanos) {
        long micros = nanos / 1000;
        return (double) micros / 1e6;
    }
}
