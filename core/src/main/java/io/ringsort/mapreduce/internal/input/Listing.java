package io.ringsort.mapreduce.internal.input;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.store.OutputMarks;
import io.ringsort.mapreduce.internal.store.StorePaths;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the files that paths and globs name. */
public final class Listing {
    private final FileStore store;
    private final boolean recursive;
    private final List<FileStore.Entry> files = new ArrayList<>();

    private Listing(FileStore store, boolean recursive) {
        this.store = store;
        this.recursive = recursive;
    }

    /** Returns the files in the order of the paths, then of their names, or names every path that matches nothing. */
    public static List<FileStore.Entry> of(FileStore store, List<String> paths, boolean recursive) throws IOException {
        Listing listing = new Listing(store, recursive);
        List<String> problems = new ArrayList<>();
        for (String path : paths) {
            List<FileStore.Entry> matches = listing.resolve(path);
            if (matches.isEmpty() && !(paths.size() > 1 && listing.isSuccessMark(path))) {
                problems.add(whyNothing(path));
            }
            for (FileStore.Entry match : matches) {
                listing.add(match);
            }
        }
        if (!problems.isEmpty()) {
            throw new JobException(String.join("; ", problems));
        }
        return listing.files;
    }

    /** A shell that expands a glob over a job's output passes this too. */
    private boolean isSuccessMark(String path) throws IOException {
        return StorePaths.name(path).equals(OutputMarks.SUCCESS)
                && store.find(path).isPresent();
    }

    private static String whyNothing(String path) {
        if (OutputMarks.isHidden(StorePaths.name(path))) {
            return "input " + path + " matches no files: names that start with _ or . are skipped";
        }
        boolean isGlob = Glob.firstWildcard(path) >= 0 || path.contains("{");
        return "input " + path + (isGlob ? " matches no files" : " does not exist");
    }

    /** A name that exists as it is written is no glob, so that a shell's expansion is not expanded again. */
    private List<FileStore.Entry> resolve(String path) throws IOException {
        List<FileStore.Entry> matches = new ArrayList<>();
        store.find(path).ifPresent(matches::add);
        if (matches.isEmpty()) {
            Set<FileStore.Entry> distinct = new LinkedHashSet<>();
            for (String glob : Glob.expandBraces(path)) {
                match("", glob, distinct);
            }
            matches.addAll(distinct);
        }
        matches.removeIf(match -> OutputMarks.isHidden(StorePaths.name(match.path())));
        return matches;
    }

    /** Matches {@code glob} below {@code base}, which is literal. */
    private void match(String base, String glob, Set<FileStore.Entry> matches) throws IOException {
        int wildcard = Glob.firstWildcard(glob);
        if (wildcard < 0) {
            store.find(StorePaths.child(base, glob)).ifPresent(matches::add);
            return;
        }
        int nameStart = glob.lastIndexOf('/', wildcard) + 1;
        int slash = glob.indexOf('/', wildcard);
        String directory = StorePaths.child(base, glob.substring(0, nameStart));
        String listed = directory.isEmpty() ? "." : directory;
        if (!store.find(listed).map(FileStore.Entry::isDirectory).orElse(false)) {
            return;
        }
        Pattern name = Glob.compile(glob.substring(nameStart, slash < 0 ? glob.length() : slash));
        for (FileStore.Entry child : visible(store.list(listed))) {
            if (name.matcher(child.name()).matches()) {
                String path = StorePaths.child(directory, child.name());
                if (slash < 0) {
                    matches.add(new FileStore.Entry(path, child.isDirectory(), child.length()));
                } else if (child.isDirectory()) {
                    match(path, glob.substring(slash + 1), matches);
                }
            }
        }
    }

    private void add(FileStore.Entry entry) throws IOException {
        if (!entry.isDirectory()) {
            files.add(entry);
            return;
        }
        List<FileStore.Entry> children = store.list(entry.path());
        checkOneOutput(entry.path(), children, store);
        for (FileStore.Entry child : visible(children)) {
            if (child.isDirectory() && !recursive) {
                throw new JobException("input " + entry.path() + " holds the directory " + child.path()
                        + "; read it recursively, or name the files with a glob");
            }
            add(child);
        }
    }

    /** Refuses a job's output directory unless all its files are one whole output. */
    public static void checkOneOutput(String directory, List<FileStore.Entry> children, FileStore store)
            throws IOException {
        boolean succeeded = children.stream().anyMatch(child -> child.name().equals(OutputMarks.SUCCESS));
        for (FileStore.Entry child : children) {
            if (!succeeded && OutputMarks.isUncommitted(child)) {
                throw new JobException(
                        "input " + directory + " may not be whole: the job that writes it has not committed;"
                                + " wait for its " + OutputMarks.SUCCESS + ", or delete it and run that job again");
            }
            if (child.name().equals(OutputMarks.NAMED_OUTPUTS)) {
                Optional<FileStore.Entry> named = OutputMarks.findNoted(child.path(), visible(children), store);
                if (named.isPresent()) {
                    throw new JobException("input " + directory + " holds a job's named output, "
                            + named.get().name()
                            + ", beside its main one; read " + StorePaths.child(directory, "part-*")
                            + " for the main one, or " + StorePaths.child(directory, "*") + " for both");
                }
            }
        }
    }

    private static List<FileStore.Entry> visible(List<FileStore.Entry> all) {
        List<FileStore.Entry> children = new ArrayList<>();
        for (FileStore.Entry child : all) {
            if (!OutputMarks.isHidden(child.name())) {
                children.add(child);
            }
        }
        children.sort(Comparator.comparing(FileStore.Entry::path));
        return children;
    }
}
