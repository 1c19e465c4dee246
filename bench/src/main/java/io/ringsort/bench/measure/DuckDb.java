package io.ringsort.bench.measure;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** Opens DuckDB as a peer. */
public final class DuckDb {
    /** It runs out of memory on a gigabyte with the limit that the others keep. */
    private static final int MEMORY_MULTIPLE = 3;

    private static final int MIN_MEGABYTES = 300;

    private DuckDb() {}

    /** Connects to a database in memory. A {@code sortMb} of 0 leaves its limit at the default. */
    public static Connection connect(int sortMb, int threads, Path temp) throws SQLException {
        Properties settings = new Properties();
        if (sortMb > 0) {
            settings.setProperty("memory_limit", Math.max(MIN_MEGABYTES, MEMORY_MULTIPLE * sortMb) + "MB");
        }
        settings.setProperty("threads", Integer.toString(threads));
        settings.setProperty("temp_directory", temp.toString());
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("jdbc_stream_results", "true");
        return DriverManager.getConnection("jdbc:duckdb:", settings);
    }
}
