package io.ringsort.table;

import static io.ringsort.table.Aggregate.count;
import static io.ringsort.table.Aggregate.first;
import static io.ringsort.table.Aggregate.last;
import static io.ringsort.table.Aggregate.max;
import static io.ringsort.table.Aggregate.mean;
import static io.ringsort.table.Aggregate.min;
import static io.ringsort.table.Aggregate.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.ringsort.buffer.SortSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * DuckDB makes the tables, reads what Ringsort writes, and works out what that should be. The buffer is so small that a run
 * spills, and merges in several passes.
 */
class AgreesWithDuckDbTest {
    private static final int ROWS = 12_000;
    private static final SortSettings TINY =
            SortSettings.defaults().sortMb(1).spillPercent(0.15).sortFactor(3).threads(3);
    private static final String COLUMNS = "id, name, amount, day, note";

    /** DuckDB's hashes of a row's number stand for random numbers, so the seed alone decides a table. */
    private static final String RANDOM_TABLE = """
            CREATE MACRO pick(i, salt, n) AS (hash(i * 1009 + salt) % n::UBIGINT)::BIGINT;
            CREATE MACRO sometimes(i, salt, value) AS CASE WHEN pick(i, salt, 9) > 0 THEN value END;
            CREATE MACRO word(n) AS ['a', 'B,', 'é"', e'x\\ny', ' z ', 'b,', '日本', '\\'][1 + n % 8] || (n // 8);
            CREATE MACRO random_table(seed, size, names) AS TABLE SELECT
                i AS place,
                (i * 7919 + seed) % (size + size // 9) AS id,
                sometimes(i, seed + 1, word(pick(i, seed + 2, 1 + pick(i, seed + 3, names)))) AS name,
                sometimes(i, seed + 4, ((pick(i, seed + 5, 2000000) - 900000) * 0.01)::DECIMAL(12, 2)) AS amount,
                sometimes(i, seed + 6, DATE '2023-12-01' + pick(i, seed + 7, 400)::INT) AS day,
                sometimes(i, seed + 8, repeat(word(pick(i, seed + 9, 99)), 1 + pick(i, seed + 10, 9))) AS note
            FROM range(size) t(i);
            """;

    enum Format {
        CSV,
        JSON
    }

    @TempDir
    static Path dir;

    private static Connection duckDb;

    @BeforeAll
    static void makeTables() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("threads", "1");
        duckDb = DriverManager.getConnection("jdbc:duckdb:", settings);
        execute(RANDOM_TABLE);
        int seed = Integer.getInteger("seed", 24);
        save("orders", COLUMNS, "FROM random_table(%d, %d, 3000)".formatted(seed, ROWS));
        save("people", COLUMNS, "FROM random_table(%d, %d, 5000)".formatted(seed + 100, ROWS / 8));
        save("later", "note, day, amount, name, id", """
                SELECT place, id + (pick(id, 1, 20) = 0)::INT * 100000 AS id, if(pick(id, 2, 20) = 0, 'new', name) AS name,
                    if(pick(id, 3, 10) = 0, NULL, amount) AS amount, day, note FROM orders WHERE pick(id, 4, 20) > 0""");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckDb.close();
    }

    /** A blank at the end of a cell counts only in quotes, which DuckDB would not give it. */
    private static void save(String name, String columns, String query) throws SQLException {
        execute("CREATE TABLE " + name + " AS " + query);
        for (Format format : Format.values()) {
            execute("COPY (SELECT %s FROM %s ORDER BY place) TO '%s' (FORMAT %s)"
                    .formatted(
                            columns,
                            name,
                            dir.resolve(name + format),
                            format == Format.CSV ? "csv, FORCE_QUOTE (name, note)" : "json"));
        }
    }

    private static void execute(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    private static Table table(String name, Format format) {
        Path file = dir.resolve(name + format);
        return (format == Format.CSV ? Table.csv(file) : Table.jsonLines(file)).settings(TINY);
    }

    /** Has DuckDB read the result with the names and types of {@code query}, and expects the same rows in the same order. */
    private static void assertSame(TableResult result, Format format, String query) throws SQLException, IOException {
        Path out = dir.resolve("out");
        Files.deleteIfExists(out);
        long count = result.writeTo(out);
        execute("CREATE OR REPLACE TABLE expected AS " + query);
        List<String> names = rows("SELECT column_name FROM (DESCRIBE expected)");
        List<String> types = rows("SELECT column_name || ': $$' || column_type || '$$' FROM (DESCRIBE expected)");
        String read = format == Format.CSV
                ? "read_csv('%s', columns = {%s}, header = true, auto_detect = false, quote = '\"', escape = '\"')"
                : "read_json('%s', columns = {%s}, format = 'newline_delimited')";
        List<String> expected = rows("SELECT to_json(t) FROM expected t");
        List<String> actual = rows("SELECT to_json(t) FROM " + read.formatted(out, String.join(", ", types)) + " t");

        assertThat(List.of(actual.size(), (int) count))
                .containsOnly(expected.size())
                .doesNotContain(0);
        for (int i = 0; i < expected.size(); i++) {
            assertEquals(expected.get(i), actual.get(i));
        }
        if (format == Format.CSV) {
            assertThat(Files.readString(out).replace("\"", "").lines().findFirst())
                    .contains(String.join(",", names));
        }
    }

    private static List<String> rows(String query) throws SQLException {
        try (Statement statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> all = new ArrayList<>();
            while (rows.next()) {
                all.add(rows.getString(1));
            }
            return all;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CSV  | name            | name,                               | GROUP BY name ORDER BY name
            JSON | name            | name,                               | GROUP BY name ORDER BY name
            CSV  | id:n            | id,                                 | GROUP BY id ORDER BY id
            CSV  | day:date:r name | day, name,                          | GROUP BY day, name ORDER BY day DESC, name
            CSV  | name:f          | first(name ORDER BY place) AS name, | GROUP BY upper(name) ORDER BY upper(orders.name)
            CSV  |                 | ''                                  | ''
            """)
    void groups(Format format, String by, String keys, String grouping) throws Exception {
        Table table = table("orders", format);
        for (String column : by == null ? new String[0] : by.split(" ")) {
            table = table.by(column);
        }

        assertSame(
                table.group(
                        count(),
                        sum("amount"),
                        mean("amount"),
                        min("amount"),
                        max("day:date"),
                        max("note:f"),
                        first("note"),
                        last("amount")),
                format,
                """
                SELECT %s count(*) AS count, sum(amount) AS sum_amount, avg(amount)::FLOAT AS mean_amount, min(amount) AS min_amount,
                    max(day) AS max_day, first(note ORDER BY upper(note) DESC, place) AS max_note,
                    any_value(note ORDER BY place) AS first_note, any_value(amount ORDER BY place DESC) AS last_amount
                FROM orders %s""".formatted(keys, grouping));
    }

    @ParameterizedTest
    @EnumSource
    void keepsTheFirstRowOfEachValue(Format format) throws Exception {
        String query = "SELECT " + COLUMNS
                + " FROM orders QUALIFY row_number() OVER (PARTITION BY name ORDER BY %s place) = 1 ORDER BY name";
        Table table = table("orders", format).uniqueBy("name");

        assertSame(table.sorted(), format, query.formatted(""));
        assertSame(table.by("day:date:r").sorted(), format, query.formatted("day DESC,"));
        assertSame(table.by("amount:n").limit(40).sorted(), format, query.formatted("amount,") + " LIMIT 40");
    }

    @ParameterizedTest
    @EnumSource
    void dropsWholeRowsThatRepeat(Format format) throws Exception {
        save(
                "repeats" + format,
                "name, note",
                "SELECT place, left(name, 2) AS name, left(note, 4) AS note FROM orders");

        assertSame(
                table("repeats" + format, format).unique().sorted(),
                format,
                "SELECT DISTINCT name, note FROM repeats" + format + " ORDER BY ALL");
    }

    static Stream<Arguments> joins() {
        return Stream.of(Format.values())
                .flatMap(format -> Stream.of(JoinKind.values()).map(kind -> Arguments.of(format, kind)));
    }

    @ParameterizedTest
    @MethodSource
    void joins(Format format, JoinKind kind) throws Exception {
        String query = kind == JoinKind.SEMI || kind == JoinKind.ANTI
                ? "SELECT " + COLUMNS + " FROM orders l %s JOIN people r USING (name) ORDER BY name NULLS FIRST, place"
                : """
                SELECT coalesce(l.name, r.name) AS name, l.id, l.amount, l.day, l.note,
                    r.id AS id_2, r.amount AS amount_2, r.day AS day_2, r.note AS note_2
                FROM orders l %s JOIN people r ON l.name = r.name ORDER BY 1 NULLS FIRST, l.place NULLS FIRST, r.place""";

        assertSame(
                table("orders", format).by("name").join(table("people", format).suffix("_2"), kind),
                format,
                query.formatted(kind));
    }

    @Test
    void joinsOnATypedKeyAndACaselessOne() throws Exception {
        Table orders = table("orders", Format.CSV).by("day:date").by("name:f");

        assertSame(
                orders.join(table("people", Format.CSV).by("4").by("name"), JoinKind.SEMI), Format.CSV, """
                SELECT %s FROM orders l SEMI JOIN people r ON l.day = r.day AND upper(l.name) = upper(r.name)
                ORDER BY day, upper(name), place""".formatted(
                                COLUMNS));
    }

    @ParameterizedTest
    @EnumSource
    void findsWhatWasAddedRemovedAndChanged(Format format) throws Exception {
        String columns = format == Format.CSV ? "array_to_string(columns, ';')" : "columns";

        assertSame(table("orders", format).by("id:n").diff(table("later", format)), format, """
                SELECT change, if(change = 'changed', %s, NULL) AS changed_columns, r.note, r.day, r.amount, r.name, r.id FROM (
                    SELECT CASE WHEN o.id IS NULL THEN 'added' WHEN n.id IS NULL THEN 'removed' ELSE 'changed' END AS change,
                        if(o.amount IS DISTINCT FROM n.amount, ['amount'], []) || if(o.name IS DISTINCT FROM n.name, ['name'], []) AS columns,
                        if(n.id IS NULL, o, n) AS r
                    FROM orders o FULL JOIN later n ON o.id = n.id)
                WHERE change <> 'changed' OR len(columns) > 0 ORDER BY r.id""".formatted(columns));
    }
}
