package io.ringsort.cli.table;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.codec.Text;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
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
