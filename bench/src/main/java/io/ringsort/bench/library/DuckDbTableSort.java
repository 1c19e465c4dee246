package io.ringsort.bench.library;

import io.ringsort.bench.measure.DuckDb;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** DuckDB through its JDBC driver: the objects go into a table by its appender, and come back from a query. */
final class DuckDbTableSort {
    private DuckDbTableSort() {}

    static void run(Errand errand) throws SQLException {
        try (Connection duckDb =
                        DuckDb.connect(errand.knobs().sortMb(), errand.knobs().threads(), errand.temp());
                Statement statement = duckDb.createStatement()) {
            statement.execute("CREATE TABLE purchases (city VARCHAR, time BIGINT, customer VARCHAR, cents INTEGER)");
            try (DuckDBAppender table = duckDb.unwrap(DuckDBConnection.class).createAppender("purchases")) {
                for (int i = 0; i < errand.count(); i++) {
                    Purchase next = errand.purchases().next();
                    table.beginRow()
                            .append(next.city())
                            .append(next.time())
                            .append(next.customer())
                            .append(next.cents())
                            .endRow();
                }
            }
            try (ResultSet rows = statement.executeQuery("SELECT * FROM purchases ORDER BY city, time DESC, rowid")) {
                while (rows.next()) {
                    errand.out()
                            .accept(new Purchase(
                                    rows.getString(1), rows.getLong(2), rows.getString(3), rows.getInt(4)));
                }
            }
        }
    }
}
