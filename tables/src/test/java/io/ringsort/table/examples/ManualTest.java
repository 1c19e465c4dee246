package io.ringsort.table.examples;

import static io.ringsort.table.Aggregate.count;
import static io.ringsort.table.Aggregate.sum;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextOutput;
import io.ringsort.table.CsvInput;
import io.ringsort.table.JoinKind;
import io.ringsort.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/tables.md. */
class ManualTest {
    record Order(long id, String customer, LocalDate day, BigDecimal amount) {}

    @TempDir
    Path dir;

    private Path orders;

    @BeforeEach
    void writeOrders() throws IOException {
        orders = Files.writeString(dir.resolve("orders.csv"), """
                id,customer,day,amount
                1,"Lee, A",2024-02-01,9.50
                2,Bo,2024-01-31,3
                3,"Lee, A",2024-01-31,20
                """);
    }

    @Test
    void tables() throws IOException {
        Path customers = Files.writeString(dir.resolve("customers.csv"), "name;city\nBo;Oslo\n");
        Path yesterday = Files.copy(orders, dir.resolve("yesterday.csv"));
        Path sorted = dir.resolve("sorted");
        Path totals = dir.resolve("totals");
        Path changes = dir.resolve("changes");
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        Table.csv(orders).by("day:date").by("amount:nr").sortTo(sorted);
        Table byCustomer = Table.csv(orders).by("customer");
        byCustomer.group(count(), sum("amount")).writeTo(totals);
        byCustomer.join(Table.csv(customers).by("name"), JoinKind.ANTI).writeTo(out);
        long changed = Table.csv(yesterday).by("id").diff(Table.csv(orders)).writeTo(changes);

        assertThat(Files.readAllLines(sorted)).map(line -> line.charAt(0)).containsExactly('i', '3', '2', '1');
        assertThat(totals).hasContent("customer,count,sum_amount\nBo,1,3\n\"Lee, A\",2,29.50");
        assertThat(out.toString(UTF_8)).contains("Lee").doesNotContain("Bo");
        assertThat(changed).isZero();
    }

    @Test
    void job() {
        String totals = dir.resolve("totals").toString();

        Codec<BigDecimal> decimals = Codecs.ofType(BigDecimal.class);
        LocalRunner.run(Job.reading(CsvInput.of(orders, Order.class))
                .map(Codecs.STRING, decimals, (at, order, out) -> out.emit(order.customer(), order.amount()))
                .reduce(Reducer.folding(BigDecimal::add))
                .writing(TextOutput.to(totals)));

        assertThat(Path.of(totals, "part-r-00000")).hasContent("Bo\t3\nLee, A\t29.50");
    }
}
