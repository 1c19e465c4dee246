package io.ringsort.mapreduce;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A job's counts at one moment: the {@link StandardCounter}s and your own. It is immutable. */
public final class Counters {
    private final SortedMap<String, SortedMap<String, Long>> groups;

    private Counters(SortedMap<String, SortedMap<String, Long>> groups) {
        this.groups = Collections.unmodifiableSortedMap(groups);
    }

    /** Returns a copy of counts that are held by group, then by name. */
    public static Counters of(Map<String, ? extends Map<String, Long>> groups) {
        SortedMap<String, SortedMap<String, Long>> copy = new TreeMap<>();
        groups.forEach((group, counts) -> copy.put(group, Collections.unmodifiableSortedMap(new TreeMap<>(counts))));
        return new Counters(copy);
    }

    /** Returns a count, which is zero if nothing was added to it. */
    public long get(String group, String name) {
        return groups.getOrDefault(group, Collections.emptySortedMap()).getOrDefault(name, 0L);
    }

    /** Returns the count of a {@link StandardCounter}, or of an enum of your own. */
    public long get(Enum<?> key) {
        return get(key.getDeclaringClass().getName(), key.name());
    }

    /** Returns all counts by group, then by name, unmodifiable. */
    public SortedMap<String, SortedMap<String, Long>> asMap() {
        return groups;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Counters counters && groups.equals(counters.groups);
    }

    @Override
    public int hashCode() {
        return groups.hashCode();
    }

    @Override
    public String toString() {
        return groups.toString();
    }
}
