package io.ringsort.cli.table;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.codec.Text;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The names of a table's columns.
 *
 * @param written each as the file has it
 */
public record Header(List<String> names, List<Text> written) {
    static final Header NONE = new Header(List.of(), List.of());

    private static final int MAX_SHOWN_CHARS = 600;

    static Header of(Row row) {
        List<String> names = new ArrayList<>();
        List<Text> written = new ArrayList<>();
        for (int cell = 0; cell < row.cells(); cell++) {
            names.add(normal(row.value(cell).toString()));
            written.add(row.written(cell).copy());
        }
        return new Header(names, written);
    }

    /** A keyboard and a file may spell an accent in different ways. */
    private static String normal(String name) {
        return Normalizer.normalize(name.strip(), Normalizer.Form.NFC);
    }

    /** Returns the columns that have exactly this name or, if there are none, have it in another letter case. */
    public List<Integer> columnsNamed(String name) {
        String wanted = normal(name);
        List<Integer> exact = columnsWhere(wanted::equals);
        return exact.isEmpty() ? columnsWhere(wanted::equalsIgnoreCase) : exact;
    }

    /**
     * Returns, for each column of {@code model}, the column of that name here, or -1. Exact names are paired first, and
     * repeated ones in their order.
     */
    public int[] placesOf(Header model) {
        int[] places = new int[model.names.size()];
        Arrays.fill(places, -1);
        BitSet taken = new BitSet();
        for (Comparator<String> alike : List.of(Comparator.<String>naturalOrder(), String.CASE_INSENSITIVE_ORDER)) {
            Map<String, Queue<Integer>> free = new TreeMap<>(alike);
            for (int column = taken.nextClearBit(0); column < names.size(); column = taken.nextClearBit(column + 1)) {
                free.computeIfAbsent(names.get(column), name -> new ArrayDeque<>(1))
                        .add(column);
            }
            for (int column = 0; column < places.length; column++) {
                Queue<Integer> named = free.get(model.names.get(column));
                if (places[column] < 0 && named != null && !named.isEmpty()) {
                    places[column] = named.remove();
                    taken.set(places[column]);
                }
            }
        }
        return places;
    }

    private List<Integer> columnsWhere(Predicate<String> test) {
        return IntStream.range(0, names.size())
                .filter(column -> test.test(names.get(column)))
                .boxed()
                .toList();
    }

    /** Returns the column of a name that the header has, and refuses one that it has twice. */
    int onlyColumnNamed(String name, String file) {
        List<Integer> columns = columnsNamed(name);
        if (columns.size() > 1) {
            throw new CommandException(file + " has " + columns.size() + " columns named '" + name + "': " + this);
        }
        return columns.get(0);
    }

    long countNamed() {
        return names.stream().filter(name -> !name.isEmpty()).count();
    }

    /** Returns the names for a message. */
    @Override
    public String toString() {
        String all = String.join(", ", names).replaceAll("\\p{Cntrl}", " ");
        return all.length() > MAX_SHOWN_CHARS ? all.substring(0, MAX_SHOWN_CHARS) + "..." : all;
    }
}
