package io.ringsort.cli.exit;

/** The command's exit codes, which are those of GNU sort. */
public final class ExitCode {
    public static final int OK = 0;

    /** A check ran to its end and found the data wanting. */
    public static final int CHECK_FAILED = 1;

    /** What GNU sort gives for a word that {@code --sort} or {@code --check} does not take. */
    public static final int UNKNOWN_WORD = 1;

    public static final int TROUBLE = 2;

    /** What a shell shows for a process that SIGPIPE ended. The JVM ignores that signal. */
    static final int CLOSED_PIPE = 141;

    private ExitCode() {}
}
