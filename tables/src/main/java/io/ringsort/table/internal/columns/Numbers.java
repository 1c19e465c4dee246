package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.ByteSink;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers as programs write them, and as people show them: in groups, with a currency or a percent sign, or in brackets. */
final class Numbers implements CellType {
    static final String A_NUMBER = "a number";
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
        String plain = amount == null ? null : plain(amount);
        return amount != null && plain != null && Decimals.append(plain, shift(amount), out);
    }

    /** Returns null if the digits are not in this style, or the unit is not this column's. */
    private @Nullable String plain(Amount amount) {
        String plain = amount.plain(style);
        String unit = amount.unit();
        return plain != null && (unit.equals(PERCENT) || unit.isEmpty() || isTheCurrency(unit)) ? plain : null;
    }

    private static int shift(Amount amount) {
        return amount.unit().equals(PERCENT) ? -2 : 0;
    }

    @Override
    public boolean readNumber(byte[] cell, int from, int to, Decimal into) {
        return into.tryRead(cell, from, to, (byte) style.point())
                || readShown(new String(cell, from, to - from, UTF_8), into);
    }

    private boolean readShown(String cell, Decimal into) {
        Amount amount = Amount.of(cell);
        String plain = amount == null ? null : plain(amount);
        BigDecimal number = plain == null ? null : Decimal.parse(plain);
        if (amount == null || number == null) {
            return false;
        }
        into.set(number.scaleByPowerOfTen(shift(amount)));
        return true;
    }

    @Override
    public CellType matchedWith(CellType other) {
        return other instanceof Numbers numbers ? new Numbers(style, numbers.currency) : this;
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
            return A_NUMBER;
        }
        String seen = String.valueOf(currency.get());
        if (isCurrency(amount.unit()) && !seen.isEmpty() && !seen.equals(amount.unit())) {
            return "in " + seen + ", as other cells are, and amounts of two currencies have no order";
        }
        return A_NUMBER + style.hint(amount);
    }

    private static final class CurrencyNames {
        static final Set<String> ALL = Stream.concat(
                        Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode),
                        Stream.of("kr", "zł", "Kč", "Ft", "lei", "Rp", "RM", "Rs", "円", "元", "원"))
                .collect(Collectors.toUnmodifiableSet());
    }
}
