package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.WordOrder;
import io.ringsort.table.internal.files.Input;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the inputs hold, lines or the {@link Rows} of a table: how that becomes the engine's records, and comes back. */
public interface Content {
    /** One input's lines or rows, one after another. */
    interface Cursor extends AutoCloseable {
        boolean next();

        void writeKey(ByteSink out);

        void writeValue(ByteSink out);

        long lineNumber();

        /** Returns it for a message. */
        String text();

        @Override
        void close();
    }

    WordOrder keyOrder();

    /** Returns what makes one record of those with equal keys, if they are written that way. */
    default @Nullable Supplier<Fold> folds() {
        return null;
    }

    /** Reads every input into {@code buffer}, on all of its threads. */
    void collect(SortBuffer buffer);

    Cursor open(Input input);

    /** Refuses a column that nothing which was read has had. */
    default void checkColumns() {}

    /** Turns blocks of records into blocks of the bytes to write. */
    BlockSource format(BlockSource records);
}
