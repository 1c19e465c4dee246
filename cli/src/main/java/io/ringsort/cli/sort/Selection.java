package io.ringsort.cli.sort;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.combine.FirstValueFold;
import io.ringsort.buffer.internal.combine.Fold;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import java.math.BigInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which of the sorted records are written.
 *
 * @param folds makes one of those with equal keys, under {@code -u} and {@code --count}
 */
record Selection(@Nullable Supplier<Fold> folds, long limit) {
    static Selection of(Flags flags, Content content) {
        flags.refuseTogether(Flag.COUNT, Flag.UNIQUE);
        String limit = flags.last(Flag.LIMIT);
        return new Selection(
                flags.has(Flag.UNIQUE) ? FirstValueFold::new : content.folds(),
                limit == null ? Engine.NO_LIMIT : parseLimit(limit));
    }

    private static long parseLimit(String text) {
        if (!text.matches("\\d+")) {
            throw new CommandException("--limit takes a whole number from 0, not '" + text + "'");
        }
        return new BigInteger(text).min(BigInteger.valueOf(Engine.NO_LIMIT)).longValue();
    }

    boolean keepsAll() {
        return folds == null && limit == Engine.NO_LIMIT;
    }
}
