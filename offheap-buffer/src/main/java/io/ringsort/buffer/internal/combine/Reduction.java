package io.ringsort.buffer.internal.combine;

import io.ringsort.buffer.internal.record.BlockSink;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.spi.Combiner;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.buffer.internal.stats.Ledger;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a sort makes records with equal keys fewer: by a fold, by a general combiner, or not at all. */
public final class Reduction {
    private final KeyOrder order;

    private final @Nullable Supplier<Fold> folds;
    private final @Nullable Combiner combiner;
    private final boolean keepsFirst;

    /** At most one of {@code folds} and {@code combiner} is given. */
    public Reduction(KeyOrder order, @Nullable Supplier<Fold> folds, @Nullable Combiner combiner) {
        this.order = order;
        this.combiner = combiner;
        keepsFirst = folds != null && folds.get().keepsFirst();
        this.folds = folds != null && order instanceof SortKeyOrder ? () -> new SortKeyFold(folds.get()) : folds;
    }

    public boolean folds() {
        return folds != null;
    }

    /** Returns whether there is a fold in which later values count. Any such fold is the user's. */
    public boolean foldsValues() {
        return folds != null && !keepsFirst;
    }

    public @Nullable Combiner combiner() {
        return combiner;
    }

    /** Returns a fold for records as they are stored. There must be one. */
    public Fold newStoredFold() {
        return Objects.requireNonNull(folds).get();
    }

    /** Returns stored records as they were collected, without their sort keys. */
    public BlockSource plain(BlockSource stored) {
        return SortKeyLayer.unwrap(stored, order);
    }

    /** Returns whether equal keys can be found by their bytes, as they are stored. */
    public boolean keysAreTheirBytes() {
        return SortKeyLayer.stored(order) instanceof WordOrder words && words.equalKeysHaveEqualBytes();
    }

    /** Folds sorted records as they are stored. Without a fold it returns them as they are. */
    public BlockSource fold(BlockSource stored, Ledger ledger) {
        return folds == null ? stored : new FoldingSource(stored, folds.get(), SortKeyLayer.stored(order), ledger);
    }

    /** Passes stored records through the general combiner, if there is one, and stores the result in the same way. */
    public void combineStored(BlockSource stored, BlockSink sink, Ledger ledger) {
        if (combiner == null) {
            stored.drainTo(sink);
        } else {
            Combining.run(combiner, plain(stored), SortKeyLayer.of(order), sink, ledger);
        }
    }

    /** Passes records without sort keys through the general combiner, which must exist. */
    public void combinePlain(BlockSource plain, BlockSink sink, Ledger ledger) {
        Combining.run(Objects.requireNonNull(combiner), plain, null, sink, ledger);
    }
}
