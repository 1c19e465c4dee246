package io.ringsort.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.DoubleStream;

/** The values that one quantity took in a trial's iterations, in ascending order. */
record Samples(List<Double> ascending) {
    private static final int SIGNIFICANT_DIGITS = 3;

    static Samples of(DoubleStream values) {
        return new Samples(values.sorted().boxed().toList());
    }

    int count() {
        return ascending.size();
    }

    double least() {
        return ascending.get(0);
    }

    double greatest() {
        return ascending.get(count() - 1);
    }

    double median() {
        return (ascending.get((count() - 1) / 2) + ascending.get(count() / 2)) / 2;
    }

    String range() {
        return format(least()) + " to " + format(greatest());
    }

    /** Returns, for example, {@code 8.50} or {@code 0.132}. */
    static String format(double value) {
        BigDecimal rounded = new BigDecimal(value).round(new MathContext(SIGNIFICANT_DIGITS));
        int decimals = Math.max(0, SIGNIFICANT_DIGITS - rounded.precision() + rounded.scale());
        return rounded.setScale(decimals).toPlainString();
    }
}
