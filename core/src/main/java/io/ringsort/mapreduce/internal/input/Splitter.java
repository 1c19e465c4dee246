package io.ringsort.mapreduce.internal.input;

import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Divides files into splits by the rules of Hadoop's FileInputFormat and, on one node, CombineFileInputFormat. */
public final class Splitter {
    /** A split size typed in the wrong unit would otherwise fill the heap with splits. */
    private static final int MAX_RANGES = 10_000_000;

    /** The last split may be this many times the split size, rather than leave a tiny one. */
    private static final double SLOP = 1.1;

    private final FileStore store;
    private final boolean whole;

    public Splitter(FileStore store, boolean whole) {
        this.store = store;
        this.whole = whole;
    }

    public List<Split> divide(List<FileStore.Entry> files, long minBytes, long maxBytes) throws IOException {
        List<Split> splits = new ArrayList<>();
        for (FileStore.Entry file : files) {
            long start = 0;
            if (isDivisible(file)) {
                long size = Math.max(Math.max(1, minBytes), Math.min(maxBytes, store.blockSize(file.path())));
                checkCount(splits.size(), file, size);
                for (; (double) (file.length() - start) / (double) size > SLOP; start += size) {
                    splits.add(locate(List.of(new Split.Range(file.path(), start, size))));
                }
            }
            splits.add(locate(List.of(new Split.Range(file.path(), start, file.length() - start))));
        }
        return splits;
    }

    public List<Split> combine(List<FileStore.Entry> files, long maxBytes) throws IOException {
        List<Split> splits = new ArrayList<>();
        List<Split.Range> open = new ArrayList<>();
        long openBytes = 0;
        for (FileStore.Entry file : files) {
            long size = isDivisible(file) ? maxBytes : Long.MAX_VALUE;
            checkCount(splits.size(), file, size);
            long start = 0;
            do {
                long left = file.length() - start;
                long length = left > size && left - size < size ? left / 2 : Math.min(left, size);
                open.add(new Split.Range(file.path(), start, length));
                start += length;
                openBytes += length;
                if (openBytes >= maxBytes) {
                    splits.add(locate(open));
                    open.clear();
                    openBytes = 0;
                }
            } while (start < file.length());
        }
        if (!open.isEmpty()) {
            splits.add(locate(open));
        }
        return splits;
    }

    private boolean isDivisible(FileStore.Entry file) {
        return !whole && !Compressions.isCompressed(store, file.path());
    }

    private static void checkCount(int soFar, FileStore.Entry file, long size) {
        if (file.length() / size > MAX_RANGES - soFar) {
            throw new JobException("a split size of " + size + " bytes gives more than " + MAX_RANGES + " splits at "
                    + file.path() + "; raise it");
        }
    }

    /** Prefers the hosts of the longest range. */
    private Split locate(List<Split.Range> ranges) throws IOException {
        Split.Range longest = ranges.get(0);
        for (Split.Range range : ranges) {
            longest = range.length() > longest.length() ? range : longest;
        }
        return new Split(ranges, store.hosts(longest.file(), longest.start(), longest.length()));
    }
}
