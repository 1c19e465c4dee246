package io.ringsort.table.internal.rows;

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
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The names of a table's columns.
 *
 * @param written each as the file has it
 */
public record Header(List<String> names, List<Text> written) {
    public static final Header NONE = new Header(List.of(), List.of());

    private static final int MAX_SHOWN_CHARS = 600;

    public static Header of(Row row) {
        List<String> names = new ArrayList<>();
        List<Text> written = new ArrayList<>();
        for (int cell = 0; cell < row.cells(); cell++) {
            names.add(normal(row.value(cell).toString()));
            written.add(row.written(cell).copy());
        }
        return new Header(names, written);
    }

    /** Returns a name as it is compared. A keyboard and a file may spell an accent in different ways. */
    public static String normal(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) > Byte.MAX_VALUE) { // loading the normalizer takes longer than a small sort
                return Normalizer.normalize(name.strip(), Normalizer.Form.NFC);
            }
        }
        return name.strip();
    }

    /**
     * Returns the columns that have exactly this name or, if there are none, have it in another letter case or with spaces for
     * underscores, or else with its words run together. The first may have it after the {@code #} of a comment.
     */
    public static List<Integer> columnsNamed(String name, List<String> names) {
        String wanted = normal(name);
        String inWords = wanted.replace('_', ' ');
        List<Integer> exact = new ArrayList<>();
        List<Integer> alike = new ArrayList<>();
        List<Integer> loosely = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            String found = names.get(column);
            if (found.equals(wanted)) {
                exact.add(column);
            } else if (found.replace('_', ' ').equalsIgnoreCase(inWords)) {
                alike.add(column);
            } else if (Character.isLetter(wanted.isEmpty() ? 0 : wanted.charAt(0))
                    && runTogether(found).equalsIgnoreCase(wanted)) {
                loosely.add(column);
            }
        }
        if (exact.isEmpty()
                && alike.isEmpty()
                && names.size() > 1
                && names.get(0).startsWith("#")
                && names.get(0).substring(1).strip().equalsIgnoreCase(wanted)) {
            return List.of(0);
        }
        return !exact.isEmpty() ? exact : !alike.isEmpty() ? alike : loosely;
    }

    private static String runTogether(String name) {
        return name.replace("_", "").replace(" ", "").replace("-", "");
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

    /** Returns a set of names in which letter case does not count, as it does not when one is asked for. */
    public static Set<String> newNames() {
        return new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    }

    /** Adds {@code name} to {@code taken}, if need be with a number from 2 after it, and returns what it added. */
    public static String claim(String name, Set<String> taken) {
        String free = name;
        for (int number = 2; !taken.add(free); number++) {
            free = name + number;
        }
        return free;
    }

    /** Returns names for a message. */
    public static String show(List<String> names) {
        String all = String.join(", ", names).replaceAll("\\p{Cntrl}", " ");
        return all.length() > MAX_SHOWN_CHARS ? all.substring(0, MAX_SHOWN_CHARS) + "..." : all;
    }

    @Override
    public String toString() {
        return show(names);
    }
}
