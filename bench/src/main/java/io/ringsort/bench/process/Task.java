package io.ringsort.bench.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What a process is asked to do. */
public enum Task {
    SORT(InputFile.LINES),
    KEYED_SORT(InputFile.TABLE),
    NUMERIC_SORT(InputFile.TABLE),
    /** From a pipe to a pipe. */
    PIPED_SORT(InputFile.LINES),
    ASCENDING(InputFile.ASCENDING),
    DESCENDING(InputFile.DESCENDING),
    SKEWED(InputFile.SKEWED),
    DUPLICATES(InputFile.DUPLICATES),
    DRIFTING(InputFile.DRIFTING),
    LIBRARY_SORT(InputFile.LINES),
    WORDCOUNT(InputFile.ENGLISH),
    /** A word count with more words than a table holds. */
    OVERFLOW(InputFile.MANY_WORDS),
    TERASORT(InputFile.TERA);

    private final InputFile input;

    Task(InputFile input) {
        this.input = input;
    }

    InputFile input() {
        return input;
    }

    /** Returns the flags that GNU sort and ours take for this task. */
    List<String> sortFlags() {
        return switch (this) {
            case KEYED_SORT -> List.of("-t,", "-k2,2", "-k1,1nr");
            case NUMERIC_SORT -> List.of("-n");
            default -> List.of();
        };
    }

    void verify(Path in, Path out) throws IOException, InterruptedException {
        switch (this) {
            case WORDCOUNT, OVERFLOW -> FileChecks.wordCounts(in, out);
            case TERASORT -> FileChecks.teraRecords(in, out);
            default -> FileChecks.sortedLines(in, out, sortFlags());
        }
    }
}
