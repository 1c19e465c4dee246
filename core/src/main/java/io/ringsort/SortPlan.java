package io.ringsort;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.FirstRecords;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.spi.CallbackPolicy;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.Codec;
import io.ringsort.codec.internal.KeyOrder;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a builder said, fixed for one sort or merge.
 * @param grouping null unless {@code groupBy} was called
 * @param distinctGroups whether only the first record of each of its groups stays
 * @param folds null if records with equal keys all stay
 * @param inCode the settings before the system properties were added
 */
record SortPlan<K, V>(
        Codec<K> keys,
        Codec<V> values,
        KeyOrder order,
        @Nullable KeyOrder grouping,
        boolean distinctGroups,
        @Nullable Supplier<Fold> folds,
        long limit,
        SortSettings inCode,
        Settings settings) {

    /** Returns what shows a stored record as it was added, in a view that its next call moves. */
    UnaryOperator<RecordView> newUnwrapper() {
        RecordView inner = new RecordView();
        SortKeyLayer layer = SortKeyLayer.of(order);
        return layer == null
                ? same -> same
                : stored -> {
                    layer.unwrap(stored, inner);
                    return inner;
                };
    }

    /** Returns the stored records that belong to the result. */
    BlockSource select(BlockSource stored) {
        return new FirstRecords(
                grouping != null && distinctGroups ? new FirstOfGroups(stored, grouping, newUnwrapper()) : stored,
                limit);
    }

    Engine.Builder engine() {
        Engine.Builder engine = Engine.builder(order, settings).callbacks(CallbackPolicy.CALLERS_ONLY);
        return folds == null ? engine : engine.fold(folds);
    }
}
