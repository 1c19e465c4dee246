package io.ringsort.bench.process;

import io.ringsort.bench.measure.DuckDb;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Does a task in DuckDB. Arguments: the {@link Task}, {@code sortmb}, the threads, the input and the output. */
public final class DuckDbQuery {
    private static final String SORT = """
            COPY (
              SELECT line
              FROM read_csv(%s, columns = {'line': 'VARCHAR'}, header = false, auto_detect = false)
              ORDER BY line
            ) TO %s (FORMAT csv, HEADER false)
            """;

    /** The only blanks inside the dictionary's lines are spaces. */
    private static final String WORD_COUNT = """
            COPY (
              SELECT word, count(*)
              FROM (
                SELECT unnest(string_split(line, ' ')) AS word
                FROM read_csv(%s, columns = {'line': 'VARCHAR'}, header = false, auto_detect = false,
                              delim = '\t', quote = '', escape = ''))
              WHERE word <> ''
              GROUP BY word
              ORDER BY word
            ) TO %s (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '')
            """;

    private static final String ORDERS = """
            CREATE VIEW %s AS FROM read_csv(%s, header = true, auto_detect = false, quote = '"', escape = '"', columns = {
              'id': 'BIGINT', 'customer': 'VARCHAR', 'city': 'VARCHAR', 'day': 'DATE', 'amount': 'DECIMAL(9, 2)',
              'comment': 'VARCHAR'});
            """;

    private DuckDbQuery() {}

    public static void main(String[] args) throws SQLException {
        Path temp = Path.of(System.getProperty("java.io.tmpdir"));
        try (Connection duckDb = DuckDb.connect(Integer.parseInt(args[1]), Integer.parseInt(args[2]), temp);
                Statement statement = duckDb.createStatement()) {
            statement.execute(query(Task.valueOf(args[0]), Path.of(args[3]), Path.of(args[4])));
        }
    }

    /** Returns what DuckDB's own command runs for a task. */
    static String script(Task task, int threads, Path in, Path out, Path temp) {
        return "SET threads = " + threads + "; SET temp_directory = " + quoted(temp)
                + "; SET autoinstall_known_extensions = false; " + query(task, in, out);
    }

    private static String query(Task task, Path in, Path output) {
        String out = quoted(task == Task.WORDCOUNT ? output.resolve("part-r-00000") : output);
        if (task.input() != InputFile.ORDERS) {
            return (task == Task.WORDCOUNT ? WORD_COUNT : SORT).formatted(quoted(in), out);
        }
        boolean hasTwoSides = task == Task.JOIN || task == Task.DIFF;
        return ORDERS.formatted("a", quoted(in))
                + (hasTwoSides ? ORDERS.formatted("b", quoted(OrderTasks.later(in))) : "") + "COPY ("
                + OrderTasks.sql(task) + ") TO " + out + " (FORMAT csv, HEADER true)";
    }

    private static String quoted(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
