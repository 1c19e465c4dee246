package io.ringsort.buffer.internal.stats;

import io.ringsort.buffer.RingsortException;
import java.util.concurrent.atomic.AtomicLong;

/** Proves that a stage lost no record and doubled none: what it took in, less what was combined away, it handed on. */
public final class Ledger {
    private final Meter meter;
    private final AtomicLong taken = new AtomicLong();
    private final AtomicLong combinedAway = new AtomicLong();
    private final AtomicLong handedOn = new AtomicLong();

    public Ledger(Meter meter) {
        this.meter = meter;
    }

    public void take(long records) {
        taken.addAndGet(records);
    }

    /** Notes that a fold or a combiner turned {@code input} records into {@code output}. */
    public void combined(long input, long output) {
        combinedAway.addAndGet(input - output);
        meter.combineInput.add(input);
        meter.combineOutput.add(output);
    }

    /** Notes records that cannot be among the first n. */
    public void drop(long records) {
        combinedAway.addAndGet(records);
    }

    public void handOn(long records) {
        handedOn.addAndGet(records);
    }

    /** Throws unless the records add up. The stage must have ended. */
    public void settle(String stage) {
        if (taken.get() - combinedAway.get() != handedOn.get()) {
            throw new RingsortException(
                    "the records do not add up after " + stage + ": " + taken + " came in, " + combinedAway
                            + " were combined away or dropped, and " + handedOn + " went out",
                    null);
        }
    }
}
