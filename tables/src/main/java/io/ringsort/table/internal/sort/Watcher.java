package io.ringsort.table.internal.sort;

import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.buffer.internal.spi.Listener;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Is told how a run goes, for a progress bar and a report. It belongs to the thread that runs the sort. */
public interface Watcher {
    Watcher NONE = new Watcher() {};

    /** Hears that a sort starts, and returns what hears of its phases. */
    default Listener start(String name, Settings settings) {
        return new Listener() {};
    }

    /** Says where the figures of the sort that started last are to be had, also once it has failed. */
    default void statisticsFrom(Supplier<@Nullable EngineStatistics> engine) {}

    /** Gives the figures of a run that needed no buffer. */
    default void streamed(long records, long bytes) {}

    /** Says how to tell the progress from now on, from any thread. */
    default void show(Supplier<Stage> stages) {}

    default void hide() {}

    /** Tells the user of something that is no failure, and may be a mistake. */
    default void warn(String message) {}
}
