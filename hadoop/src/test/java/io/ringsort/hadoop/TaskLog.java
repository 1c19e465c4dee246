package io.ringsort.hadoop;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/** Gathers what the plugin writes to the task's log while this is open. */
final class TaskLog extends AppenderSkeleton implements AutoCloseable {
    private static final Pattern SUMMARY = Pattern.compile("Ringsort sorted .* with (\\d+) spill.*");

    private final List<String> lines = new CopyOnWriteArrayList<>();

    TaskLog() {
        Logger.getLogger("io.ringsort").addAppender(this);
    }

    List<String> lines() {
        return lines;
    }

    /** Returns the spills of each map that has finished. */
    List<Integer> spills() {
        return lines.stream()
                .map(SUMMARY::matcher)
                .filter(Matcher::matches)
                .map(summary -> Integer.valueOf(summary.group(1)))
                .toList();
    }

    @Override
    protected void append(LoggingEvent event) {
        lines.add(event.getRenderedMessage());
    }

    @Override
    public boolean requiresLayout() {
        return false;
    }

    @Override
    public void close() {
        Logger.getLogger("io.ringsort").removeAppender(this);
    }
}
