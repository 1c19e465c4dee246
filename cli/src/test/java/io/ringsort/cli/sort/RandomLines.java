package io.ringsort.cli.sort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded lines and flags, drawn from small alphabets so that ties and edges are common. */
final class RandomLines {
    private static final List<String> SEPARATORS = List.of(",", " ", "\t", "=", "-", "0", "a", "\\0", "\u0001");
    private static final List<String> GAPS =
            List.of(" ", " ", "  ", "\t", " \t", ",", ",", ",,", ", ", "=", "\0", "\n");
    private static final List<String> ODD_NUMBERS = List.of(
            "", "-", ".", "-.", "0", "-0", "00", "0.0", "-0.00", ".5", "-.5", "0.50", "5.", "+5", "--5", "1e3", "1,000",
            "1.2.3", "1:", "1/", "1\u00b9", "0x1F", "- 1", "007", "10", "9", "9.99", "-10", "-9");
    private static final List<String> FLOATS = List.of(
            "inf",
            "-Infinity",
            "+INF",
            "in",
            "1e",
            "1e+",
            "1E-2",
            ".e1",
            "0x",
            "0x.8",
            "0xAp-1",
            "0X1P",
            "\u000b1",
            "1e4932",
            "1.2e4932",
            "1e5000",
            "1e-4950",
            "2e-4951",
            "1e-4951",
            "1e99999999999999999999",
            "0e99999",
            "0.1",
            "0.10000000000000000000001",
            "0.1000000000000000001",
            "18446744073709551615",
            "18446744073709551616",
            "18446744073709551617",
            "18446744073709551617.00001",
            "18446744073709551619",
            "0x1p64");
    private static final List<String> MONTHS =
            List.of("jan", "JAN", "January", "Feb", "ma", "mar", "MAY", "sept", "Dec", "de", "dex");
    private static final List<String> VERSION_PARTS = List.of(
            ".", ".", "..", "~", "-", "_", "a", "B", "rc", ".tar", ".gz", ".7z", ".~", "0", "00", "1", "01", "9", "10",
            "\u00e1");
    private static final String LETTERS = "aaAbBzZ@[`{_\0\1\2\r\u007f\u00e1\u00c1\u00ff";

    private final Random random;

    RandomLines(long seed) {
        random = new Random(seed);
    }

    byte[] file(int maxLines, boolean zeroTerminated) {
        StringBuilder text = new StringBuilder();
        List<String> earlier = new ArrayList<>(List.of(""));
        for (int left = random.nextInt(maxLines + 1); left > 0; left--) {
            String line = random.nextInt(6) == 0 ? pick(earlier) : line();
            earlier.add(line);
            text.append(line);
            if (left > 1 || random.nextBoolean()) {
                text.append(zeroTerminated ? '\0' : '\n');
            }
        }
        return text.toString().getBytes(ISO_8859_1);
    }

    private String line() {
        StringBuilder line = new StringBuilder(random.nextInt(4) == 0 ? pick(GAPS) : "");
        for (int fields = random.nextInt(5); fields >= 0; fields--) {
            line.append(field()).append(fields > 0 || random.nextInt(5) == 0 ? pick(GAPS) : "");
        }
        return line.toString();
    }

    private String field() {
        String sign = random.nextInt(3) == 0 ? "-" : "";
        return switch (random.nextInt(14)) {
            case 8 -> sign + drawn("0019", 3) + drawn(".", 1) + drawn("05", 1) + drawn("kKmMGTPEZYeibB", 1);
            case 9 -> pick(FLOATS);
            case 10 -> sign + drawn("0159", 22) + "." + drawn("059", 3) + "e" + random.nextInt(-30, 30);
            case 11 -> pick(MONTHS);
            case 12, 13 ->
                Stream.generate(() -> pick(VERSION_PARTS))
                        .limit(random.nextInt(6))
                        .collect(Collectors.joining());
            case 0 -> pick(ODD_NUMBERS);
            case 1 -> sign + drawn("0123456789", 4);
            case 2 -> sign + drawn("019", 3) + "." + drawn("019", 4);
            case 3 ->
                sign + "1".repeat(pick(List.of(5, 13, 18, 123, 255))) + drawn("019", 4) + "."
                        + "1".repeat(pick(List.of(0, 0, 6, 14))) + drawn("01", 3);
            case 4 -> pick(List.of("common-Prefix-", "COMMON-prefix-")) + drawn(LETTERS, 4);
            case 5 -> drawn(LETTERS, 20);
            default -> drawn(LETTERS, 3);
        };
    }

    private String drawn(String alphabet, int maxLength) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(maxLength + 1); left > 0; left--) {
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return text.toString();
    }

    /** Returns ordering flags, spelled apart, attached or in full. */
    List<String> flags(boolean zeroTerminated) {
        List<String> flags = new ArrayList<>();
        String cluster = kind() + some("bfrsu", 4) + (zeroTerminated ? "z" : "");
        if (random.nextBoolean()) {
            cluster = addOption(flags, cluster, "t", "--field-separator", pick(SEPARATORS));
        }
        for (int keys = random.nextInt(4); keys > 0; keys--) {
            String key = position(1) + (random.nextInt(4) == 0 ? "" : "," + position(0));
            cluster = addOption(flags, cluster, "k", "--key", key);
        }
        if (!cluster.isEmpty()) {
            flags.add("-" + cluster);
        }
        return flags;
    }

    /** Returns the flag for 1 to 32 threads. */
    String threads() {
        return "--parallel=" + (1 + random.nextInt(32));
    }

    /** Returns what is left of {@code cluster}, which the option may have joined. */
    private String addOption(List<String> flags, String cluster, String letter, String name, String value) {
        int spelling = random.nextInt(4);
        flags.addAll(
                switch (spelling) {
                    case 0 -> List.of("-" + cluster + letter + value);
                    case 1 -> List.of("-" + cluster + letter, value);
                    case 2 -> List.of(name + "=" + value);
                    default -> List.of(name, value);
                });
        return spelling < 2 ? "" : cluster;
    }

    private String position(int firstCharacter) {
        String character = random.nextInt(3) == 0 ? "." + (firstCharacter + random.nextInt(5)) : "";
        return (1 + random.nextInt(4))
                + character
                + (firstCharacter == 1 || random.nextInt(20) == 0 ? kind() : "")
                + some("bfr", 7);
    }

    /** Now and then the letters contradict one another. */
    private String kind() {
        return pick(List.of("", "", "", "n", "n", "g", "g", "h", "h", "M", "V", "V", "d", "i", "di", "Vd", "Vi"))
                + some("nM", 100);
    }

    private String some(String letters, int oneIn) {
        StringBuilder chosen = new StringBuilder();
        letters.chars().filter(letter -> random.nextInt(oneIn) == 0).forEach(chosen::appendCodePoint);
        return chosen.toString();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
