package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.StandardCounter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The counters of one task: plain fields, which the task's thread hands to its host now and then. */
final class TaskCounters {
    private final Map<String, Map<String, Cell>> groups = new HashMap<>();
    private final List<Cell> cells = new ArrayList<>();

    static final class Cell implements Counter {
        private final String group;
        private final String name;
        private long unpublished;

        private Cell(String group, String name) {
            this.group = group;
            this.name = name;
        }

        @Override
        public void add(long amount) {
            unpublished += amount;
        }
    }

    Cell get(StandardCounter counter) {
        return get(StandardCounter.class.getName(), counter.name());
    }

    Cell get(String group, String name) {
        Map<String, Cell> names = groups.get(group);
        if (names == null) {
            names = new HashMap<>();
            groups.put(requireNonNull(group, "group"), names);
        }
        Cell cell = names.get(name);
        if (cell == null) {
            cell = new Cell(group, requireNonNull(name, "name"));
            names.put(name, cell);
            cells.add(cell);
        }
        return cell;
    }

    void publish(TaskHost host) {
        for (Cell cell : cells) {
            if (cell.unpublished != 0) {
                host.count(cell.group, cell.name, cell.unpublished);
                cell.unpublished = 0;
            }
        }
    }
}
