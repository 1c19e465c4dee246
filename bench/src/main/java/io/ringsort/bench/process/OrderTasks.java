package io.ringsort.bench.process;

import static io.ringsort.bench.measure.TimedProcess.words;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.ringsort.bench.data.Hashes;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tasks that group, join and compare {@link Orders}: each tool's words for them, and what they must give. */
final class OrderTasks {

    private OrderTasks() {}

    static Path later(Path in) {
        return in.resolveSibling(in.getFileName() + "-later");
    }

    /** Writes the other side of a join or a diff, unless it exists: the same orders, with a few gone and a few changed. */
    static void prepare(Task task, Path in) throws IOException {
        Path later = later(in);
        if ((task == Task.JOIN || task == Task.DIFF) && !Files.exists(later)) {
            try (BufferedWriter out = Files.newBufferedWriter(later, US_ASCII)) {
                out.write(Orders.HEADER + "\n");
                forEachRow(in, row -> {
                    String[] next = later(row);
                    out.write(next == null ? "" : String.join(",", next) + "\n");
                });
            }
        }
    }

    private static String @Nullable [] later(String[] row) {
        long id = Long.parseLong(row[0]);
        String[] next = row.clone();
        next[Orders.AMOUNT] = id % 100 == 0 ? "-1.00" : row[Orders.AMOUNT];
        return id % 300 == 0 ? null : next;
    }

    static List<String> ringsort(Task task, Path in) {
        return switch (task) {
            case JOIN, DIFF -> words(task == Task.JOIN ? "join" : "diff", "--on", "id", in, later(in));
            case UNIQUE_BY -> words("sort", "--csv", "--unique-by", "customer", "--by", "day:date:r", in);
            default -> words("group", "--by", keyOf(task), "--count", "--sum", "amount", in);
        };
    }

    static List<String> miller(Task task, Path in) {
        return words(
                "mlr",
                "--csv",
                "stats1",
                "-a",
                "count,sum",
                "-f",
                "amount",
                "-g",
                keyOf(task),
                "then",
                "sort",
                "-f",
                keyOf(task),
                in);
    }

    private static String keyOf(Task task) {
        return task == Task.GROUP_BY_ID ? "id" : "customer";
    }

    /** Returns a query on the views {@code a} and {@code b}. Those of a join and a diff ask for no order, which is less work than ours. */
    static String sql(Task task) {
        List<String> others = List.of("customer", "city", "day", "amount", "comment");
        return switch (task) {
            case CSV_SORT -> "FROM a ORDER BY city, amount DESC";
            case JOIN -> "SELECT * FROM a JOIN b USING (id)";
            case DIFF ->
                """
                    SELECT CASE WHEN a.id IS NULL THEN 'added' WHEN b.id IS NULL THEN 'removed' ELSE 'changed' END,
                        CASE WHEN a.id = b.id THEN concat_ws(';', %s) END, coalesce(b.id, a.id), %s
                    FROM a FULL JOIN b ON a.id = b.id WHERE a IS DISTINCT FROM b""".formatted(
                                others.stream()
                                        .map("if(a.%1$s IS DISTINCT FROM b.%1$s, '%1$s', NULL)"::formatted)
                                        .collect(joining(", ")),
                                others.stream()
                                        .map("if(b.id IS NULL, a.%1$s, b.%1$s)"::formatted)
                                        .collect(joining(", ")));
            case UNIQUE_BY -> "SELECT DISTINCT ON (customer) * FROM a ORDER BY customer, day DESC, id";
            default -> "SELECT " + keyOf(task) + ", count(*), sum(amount) FROM a GROUP BY 1 ORDER BY 1";
        };
    }

    /** The sum of the rows' hashes must be that of the rows which plain Java works out. */
    static void verify(Task task, Path in, Path out) throws IOException {
        long[] balance = {0};
        Map<String, String[]> byCustomer = new HashMap<>();
        forEachRow(in, row -> {
            String[] total = {row[task == Task.GROUP_BY_ID ? 0 : 1], "1", row[Orders.AMOUNT]};
            switch (task) {
                case GROUP_BY_CUSTOMER -> byCustomer.merge(row[1], total, OrderTasks::add);
                case UNIQUE_BY ->
                    byCustomer.merge(row[1], row, (kept, next) -> next[3].compareTo(kept[3]) > 0 ? next : kept);
                case GROUP_BY_ID -> balance[0] += hash(String.join(",", total));
                default -> balance[0] += hash(matched(task, row, later(row)));
            }
        });
        byCustomer.values().forEach(row -> balance[0] += hash(String.join(",", row)));
        forEachRow(out, row -> {
            if (row.length == 3) { // Miller adds in floating point
                row[2] = new BigDecimal(row[2])
                        .setScale(2, RoundingMode.HALF_EVEN)
                        .toPlainString();
            }
            balance[0] -= hash(String.join(",", row));
        });
        FileChecks.require(balance[0] == 0, "the rows are not those that the input gives");
    }

    private static String[] add(String[] total, String[] more) {
        return new String[] {
            total[0],
            Long.toString(Long.parseLong(total[1]) + 1),
            new BigDecimal(total[2]).add(new BigDecimal(more[2])).toPlainString()
        };
    }

    /** Returns nothing if the two give no row. */
    private static String matched(Task task, String[] older, String @Nullable [] newer) {
        if (newer == null) {
            return task == Task.JOIN ? "" : "removed,," + String.join(",", older);
        }
        if (task == Task.JOIN) {
            return String.join(",", older) + String.join(",", newer).substring(newer[0].length());
        }
        return Arrays.equals(older, newer) ? "" : "changed,amount," + String.join(",", newer);
    }

    private static long hash(String row) {
        return row.isEmpty() ? 0 : Hashes.of(0, row.getBytes(US_ASCII), 0, row.length());
    }

    @FunctionalInterface
    private interface RowAction {
        void accept(String[] cells) throws IOException;
    }

    /** Passes over the header. The sixth cell is all the rest of a row, as it was written. */
    private static void forEachRow(Path file, RowAction action) throws IOException {
        try (BufferedReader lines = Files.newBufferedReader(file, US_ASCII)) {
            FileChecks.require(lines.readLine() != null, "there is no header");
            for (String row; (row = lines.readLine()) != null; ) {
                while (row.chars().filter(c -> c == '"').count() % 2 != 0) {
                    row += "\n" + requireNonNull(lines.readLine(), "a quote is not closed");
                }
                action.accept(row.split(",", Orders.AMOUNT + 2));
            }
        }
    }
}
