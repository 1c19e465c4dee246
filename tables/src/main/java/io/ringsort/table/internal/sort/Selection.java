package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.spi.Fold;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which of the sorted records are written.
 *
 * @param folds makes one of those with equal keys, under {@code -u} and {@code --count}
 */
public record Selection(@Nullable Supplier<Fold> folds, long limit) {
    public boolean keepsAll() {
        return folds == null && limit == Engine.NO_LIMIT;
    }
}
