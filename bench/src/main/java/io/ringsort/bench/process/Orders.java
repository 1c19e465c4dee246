package io.ringsort.bench.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ringsort.bench.data.Dictionary;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A CSV file of orders from 2,000 cities, of which a few have most. A tenth of the comments need quotes, and a hundredth span two
 * lines. No other cell has quotes.
 */
final class Orders {
    static final String HEADER = "id,customer,city,day,amount,comment";
    private static final int CITY = 2;
    static final int AMOUNT = 4;
    private static final int CITIES = 2000;

    private final SplittableRandom random;
    private final List<String> words = Pattern.compile("[A-Za-z]{6,}")
            .matcher(new String(Dictionary.text(), US_ASCII))
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();

    private Orders(SplittableRandom random) {
        this.random = random;
    }

    static void write(OutputStream out, long size, SplittableRandom random) throws IOException {
        Orders orders = new Orders(random);
        for (long id = 0, written = 0; written < size; id++) {
            byte[] row = ((id == 0 ? HEADER : orders.row(id)) + "\n").getBytes(US_ASCII);
            out.write(row);
            written += row.length;
        }
    }

    private String row(long id) {
        int city = (int) (CITIES * Math.pow(random.nextDouble(), 3));
        return String.join(
                ",",
                Long.toString(id),
                word(),
                words.get(city * (words.size() / CITIES)),
                LocalDate.of(2019, 1, 1).plusDays(random.nextInt(2500)).toString(),
                BigDecimal.valueOf(random.nextInt(10_000_000), 2).toPlainString(),
                comment());
    }

    private String comment() {
        if (random.nextInt(10) > 0) {
            return word() + " " + word();
        }
        return '"' + word() + (random.nextInt(10) == 0 ? "\n" + word() : ", \"\"" + word() + "\"\"") + '"';
    }

    private String word() {
        return words.get(random.nextInt(words.size()));
    }

    /** The header is on top, the cities ascend, and each one's amounts descend. */
    static void requireOrder(Path file) throws IOException {
        try (BufferedReader lines = Files.newBufferedReader(file, US_ASCII)) {
            FileChecks.require(HEADER.equals(lines.readLine()), "the header has moved");
            String city = "";
            BigDecimal amount = BigDecimal.ZERO;
            for (String line; (line = lines.readLine()) != null; ) {
                String[] cells = line.split(",", AMOUNT + 2);
                FileChecks.require(cells.length > AMOUNT, "a row has been torn apart");
                int byCity = city.compareTo(cells[CITY]);
                BigDecimal next = new BigDecimal(cells[AMOUNT]);
                FileChecks.require(
                        byCity < 0 || (byCity == 0 && amount.compareTo(next) >= 0), "the rows are out of order");
                city = cells[CITY];
                amount = next;
                if (line.contains("\"") && !line.endsWith("\"")) {
                    FileChecks.require(String.valueOf(lines.readLine()).matches("\\w+\""), "a row has been torn apart");
                }
            }
        }
    }
}
