package io.ringsort.bench.process;

import static io.ringsort.bench.measure.TimedProcess.words;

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

    /** So little that the JIT's time weighs most. */
    SHORT_SORT(InputFile.LINES),
    /** So little that only the start counts. */
    TEN_LINES(InputFile.TEN_LINES),
    /** By city, and then by amount, the largest first. */
    CSV_SORT(InputFile.ORDERS),
    /** With a count and a sum. */
    GROUP_BY_CUSTOMER(InputFile.ORDERS),
    /** The same, where nothing repeats. */
    GROUP_BY_ID(InputFile.ORDERS),
    /** Each customer's latest row. */
    UNIQUE_BY(InputFile.ORDERS),
    JOIN(InputFile.ORDERS),
    DIFF(InputFile.ORDERS),
    /** What {@code sort | uniq -c} prints. */
    COUNT(InputFile.WORD_LINES),
    LIBRARY_SORT(InputFile.LINES),
    WORDCOUNT(InputFile.ENGLISH),

    TERASORT(InputFile.TERA),
    /** What Hadoop's example {@code Sort} does. */
    SEQUENCE_SORT(InputFile.SEQUENCE),
    /** Counts and sums by name, which Pig does with a combiner. */
    PIG_GROUP(InputFile.TABLE),
    PIG_ORDER(InputFile.TABLE),
    STREAMING(InputFile.TABLE);

    private final InputFile input;

    Task(InputFile input) {
        this.input = input;
    }

    InputFile input() {
        return input;
    }

    /** Returns the flags that give our sort, and GNU's if it has them, this task. */
    List<String> sortFlags() {
        return switch (this) {
            case KEYED_SORT -> List.of("-t,", "-k2,2", "-k1,1nr");
            case NUMERIC_SORT -> List.of("-n");
            case CSV_SORT -> List.of("--csv", "--by", "city", "--by", "amount:nr");
            case COUNT -> List.of("--count");
            case PIG_ORDER -> List.of("-s", "-t,", "-k2,2");
            case STREAMING -> words("-s", "-t,", FrameworkJobs.STREAMING_KEYS);
            default -> List.of();
        };
    }

    void verify(Path in, Path out) throws IOException, InterruptedException {
        switch (this) {
            case WORDCOUNT -> FileChecks.wordCounts(in, out);
            case COUNT -> FileChecks.lineCounts(in, out);
            case CSV_SORT -> {
                FileChecks.sameLines(in, out);
                Orders.requireOrder(out);
            }
            case GROUP_BY_CUSTOMER, GROUP_BY_ID, UNIQUE_BY, JOIN, DIFF -> OrderTasks.verify(this, in, out);
            case TERASORT -> FileChecks.teraRecords(in, out);
            case SEQUENCE_SORT -> SequenceFiles.requireSorted(in, FileChecks.parts(out));
            case PIG_GROUP -> FileChecks.totalsByName(in, out);
            case PIG_ORDER, STREAMING -> FileChecks.sortedParts(in, out, sortFlags());
            default -> FileChecks.sortedLines(in, out, sortFlags());
        }
    }
}
