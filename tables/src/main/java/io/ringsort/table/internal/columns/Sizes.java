package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.ByteSink;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Sizes such as {@code 2K} and {@code 1.5 GB}, by their exact number of bytes. */
final class Sizes implements CellType {
    private static final String PREFIXES = "KMGTPEZY";

    /** Multiplying takes quadratic time, and no size is that long. */
    private static final int MAX_DIGITS = 1000;

    private static final Map<String, BigDecimal> UNITS = units();

    private final NumberStyle style;

    Sizes(NumberStyle style) {
        this.style = style;
    }

    /** {@code Mb} may be bits and {@code m} a thousandth, so neither is a unit. */
    private static Map<String, BigDecimal> units() {
        Map<String, BigDecimal> units = new HashMap<>();
        for (String bytes : new String[] {"B", "b", "byte", "bytes", "Byte", "Bytes"}) {
            units.put(bytes, BigDecimal.ONE);
        }
        for (int power = 1; power <= PREFIXES.length(); power++) {
            String prefix = PREFIXES.substring(power - 1, power);
            String small = prefix.toLowerCase(Locale.ROOT);
            for (String binary : new String[] {prefix, prefix + "i", prefix + "iB", small + "iB", small + "ib"}) {
                units.put(binary, BigDecimal.valueOf(1024).pow(power));
            }
            for (String decimal : new String[] {prefix + "B", small + "b"}) {
                units.put(decimal, BigDecimal.valueOf(1000).pow(power));
            }
        }
        units.put("k", BigDecimal.valueOf(1024));
        units.put("kB", BigDecimal.valueOf(1000));
        return units;
    }

    @Override
    public CellType amongCommas() {
        return new Sizes(style.withLoneGroups());
    }

    @Override
    public boolean append(byte[] cell, int from, int to, ByteSink out) {
        Amount amount = Amount.of(new String(cell, from, to - from, UTF_8));
        String plain = amount == null ? null : amount.plain(style);
        if (amount == null || plain == null || amount.unitLeads() || plain.length() > MAX_DIGITS) {
            return false;
        }
        if (amount.unit().isEmpty()) {
            return Decimals.append(plain, 0, out);
        }
        BigDecimal unit = UNITS.get(amount.unit());
        try {
            BigDecimal count = new BigDecimal(plain);
            // There is no half a byte: 1.5B is billions.
            return unit != null
                    && (unit.compareTo(BigDecimal.ONE) > 0
                            || count.stripTrailingZeros().scale() <= 0)
                    && Decimals.append(count.multiply(unit).toString(), 0, out);
        } catch (NumberFormatException | ArithmeticException e) {
            return false;
        }
    }

    @Override
    public String expectation(String cell) {
        Amount amount = Amount.of(cell);
        return "a size such as 2K or 3 GB" + (amount == null ? "" : style.hint(amount.number()));
    }
}
