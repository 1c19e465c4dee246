package io.ringsort.bench.process;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** Sorts a file's lines in DuckDB. Arguments: the memory limit in MB, the threads, the input and the output. */
public final class DuckDbSort {
    private DuckDbSort() {}

    public static void main(String[] args) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("memory_limit", args[0] + "MB");
        settings.setProperty("threads", args[1]);
        settings.setProperty("temp_directory", System.getProperty("java.io.tmpdir"));
        settings.setProperty("autoinstall_known_extensions", "false");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", settings);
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
