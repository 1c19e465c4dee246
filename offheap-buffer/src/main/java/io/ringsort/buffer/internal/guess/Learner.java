package io.ringsort.buffer.internal.guess;

import io.ringsort.buffer.internal.guess.Evidence.Tally;
import io.ringsort.codec.internal.OpaqueOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields that explain a comparator's answers. It takes the one that settles the most pairs without
 * contradicting any, and goes on with the pairs in which that field is the same. Where none is free of mistakes, one with
 * few will do, since sorting nearly right leaves little to repair.
 */
public final class Learner {

    private static final int MAX_FIELDS = 8;

    /** Every possible field is tried on this many pairs, and nearly all of them fail on the first few. */
    private static final int SCREENING_PAIRS = 128;

    /** How many of the best are then tried on all pairs. */
    private static final int FINALISTS = 24;

    /** A field is of use if it is right this many times for each mistake. */
    private static final int RIGHT_PER_WRONG = 24;

    private record Candidate(Field field, Tally tally) {
        int score() {
            return tally.with() - RIGHT_PER_WRONG * tally.wrong();
        }
    }

    private Learner() {}

    /** Returns null if no field explains anything. It uses up the evidence. */
    public static OpaqueOrder.@Nullable Guess learn(Evidence evidence) {
        if (evidence.pairs() == 0) {
            return null;
        }
        Layout layout = new Layout(evidence.keys());
        List<Field> fields = new ArrayList<>();
        while (fields.size() < MAX_FIELDS && evidence.pairs() > 0) {
            Field next = best(screen(layout.fields(), evidence), evidence);
            if (next == null) {
                break;
            }
            fields.add(next);
            evidence.keepTiesOf(next);
            layout.expectAfter(next);
        }
        return fields.isEmpty() ? null : new FieldGuess(fields);
    }

    /** Returns the fields that may be next, each in its better direction, the likeliest first. */
    private static List<Candidate> screen(List<Field> fields, Evidence evidence) {
        List<Candidate> likely = new ArrayList<>();
        for (Field field : fields) {
            Tally tally = evidence.tally(field, SCREENING_PAIRS, SCREENING_PAIRS / RIGHT_PER_WRONG / 2);
            Candidate candidate = tally.with() >= tally.against()
                    ? new Candidate(field, tally)
                    : new Candidate(field.reversed(), tally.reversed());
            if (candidate.score() > 0) {
                likely.add(candidate);
            }
        }
        likely.sort(Comparator.comparingInt(Candidate::score).reversed());
        return likely.subList(0, Math.min(FINALISTS, likely.size()));
    }

    private static @Nullable Field best(List<Candidate> finalists, Evidence evidence) {
        for (Candidate finalist : finalists) {
            if (evidence.tally(finalist.field, evidence.pairs(), 0).wrong() == 0) {
                return finalist.field;
            }
        }
        int maxWrong = evidence.pairs() / RIGHT_PER_WRONG;
        return finalists.stream()
                .map(each -> new Candidate(each.field, evidence.tally(each.field, evidence.pairs(), maxWrong)))
                .filter(candidate -> candidate.score() > 0)
                .max(Comparator.comparingInt(Candidate::score))
                .map(Candidate::field)
                .orElse(null);
    }
}
