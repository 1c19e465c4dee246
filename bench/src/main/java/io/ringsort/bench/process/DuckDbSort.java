package io.ringsort.bench.process;

import io.ringsort.bench.measure.DuckDb;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Sorts a file's lines in DuckDB. Arguments: {@code sortmb}, the threads, the input and the output. */
public final class DuckDbSort {
    private DuckDbSort() {}

    public static void main(String[] args) throws SQLException {
        Path temp = Path.of(System.getProperty("java.io.tmpdir"));
        try (Connection duckDb = DuckDb.connect(Integer.parseInt(args[0]), Integer.parseInt(args[1]), temp);
                Statement statement = duckDb.createStatement()) {
            statement.execute("""
                    COPY (
                        SELECT line
                        FROM read_csv(%s, columns = {'line': 'VARCHAR'}, header = false, auto_detect = false)
                        ORDER BY line
                    ) TO %s (FORMAT csv, HEADER false)
                    """.formatted(quoted(args[2]), quoted(args[3])));
        }
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
