package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.ByteSink;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sizes such as {@code 2K} and {@code 1.5 GB}, by their exact number of bytes. */
final class Sizes implements CellType {
    private static final String PREFIXES = "KMGTPEZY";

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
        BigDecimal bytes = bytesOf(new String(cell, from, to - from, UTF_8));
        return bytes != null && Decimals.append(bytes.toString(), 0, out);
    }

    @Override
    public boolean readNumber(byte[] cell, int from, int to, Decimal into) {
        BigDecimal bytes = bytesOf(new String(cell, from, to - from, UTF_8));
        if (bytes != null) {
            into.set(bytes.stripTrailingZeros());
        }
        return bytes != null;
    }

    private @Nullable BigDecimal bytesOf(String cell) {
        Amount amount = Amount.of(cell);
        String plain = amount == null ? null : amount.plain(style);
        BigDecimal count = plain == null ? null : Decimal.parse(plain);
        if (amount == null || count == null || amount.unitLeads()) {
            return null;
        }
        if (amount.unit().isEmpty()) {
            return count;
        }
        BigDecimal unit = UNITS.get(amount.unit());
        // There is no half a byte: 1.5B is billions.
        return unit != null
                        && (unit.compareTo(BigDecimal.ONE) > 0
                                || count.stripTrailingZeros().scale() <= 0)
                ? count.multiply(unit)
                : null;
    }

    @Override
    public String expectation(String cell) {
        Amount amount = Amount.of(cell);
        return "a size such as 2K or 3 GB" + (amount == null ? "" : style.hint(amount));
    }
}
