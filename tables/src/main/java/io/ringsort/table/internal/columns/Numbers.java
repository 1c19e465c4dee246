package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.ByteSink;
import java.util.Currency;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbers as programs write them, and as people show them: in groups, with a currency or a percent sign, or in brackets. */
final class Numbers implements CellType {
    private static final String PERCENT = "%";

    private final NumberStyle style;

    /** The first that any thread has met in the column, or nothing. Amounts of two currencies have no order. */
    private final AtomicReference<String> currency;

    Numbers(NumberStyle style) {
        this(style, new AtomicReference<>(""));
    }

    private Numbers(NumberStyle style, AtomicReference<String> currency) {
        this.style = style;
        this.currency = currency;
    }

    @Override
    public CellType amongCommas() {
        return new Numbers(style.withLoneGroups(), currency);
    }

    @Override
    public boolean append(byte[] cell, int from, int to, ByteSink out) {
        return Decimals.append(cell, from, to, (byte) style.point(), 0, out)
                || appendShown(new String(cell, from, to - from, UTF_8), out);
    }

    private boolean appendShown(String cell, ByteSink out) {
        if (Decimals.appendInfinity(cell, out)) {
            return true;
        }
        Amount amount = Amount.of(cell);
        String plain = amount == null ? null : amount.plain(style);
        if (amount == null || plain == null) {
            return false;
        }
        String unit = amount.unit();
        boolean percent = unit.equals(PERCENT);
        return (percent || unit.isEmpty() || isTheCurrency(unit)) && Decimals.append(plain, percent ? -2 : 0, out);
    }

    private boolean isTheCurrency(String unit) {
        return unit.equals(currency.get())
                || (isCurrency(unit) && (currency.compareAndSet("", unit) || unit.equals(currency.get())));
    }

    /** A sign, after any letters of its country as in {@code US$}; or a code. */
    private static boolean isCurrency(String unit) {
        return unit.matches("[A-Z]{0,3}\\p{Sc}") || CurrencyNames.ALL.contains(unit);
    }

    @Override
    public String expectation(String cell) {
        Amount amount = Amount.of(cell);
        if (amount == null) {
            return "a number";
        }
        String seen = String.valueOf(currency.get());
        if (isCurrency(amount.unit()) && !seen.isEmpty() && !seen.equals(amount.unit())) {
            return "in " + seen + ", as other cells are, and amounts of two currencies have no order";
        }
        return "a number" + style.hint(amount.number());
    }

    private static final class CurrencyNames {
        static final Set<String> ALL = Stream.concat(
                        Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode),
                        Stream.of("kr", "zł", "Kč", "Ft", "lei", "Rp", "RM", "Rs", "円", "元", "원"))
                .collect(Collectors.toUnmodifiableSet());
    }
}
