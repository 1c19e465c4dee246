package io.ringsort.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;

/** A mean, with the standard deviation of one sample around it, which is NaN for a single sample. */
record Estimate(double mean, double deviation) {
    private static final int SIGNIFICANT_DIGITS = 3;

    static Estimate of(double... samples) {
        double mean = Arrays.stream(samples).average().orElseThrow();
        double squares =
                Arrays.stream(samples).map(sample -> Math.pow(sample - mean, 2)).sum();
        return new Estimate(mean, Math.sqrt(squares / (samples.length - 1)));
    }

    /** Returns this divided by an independent estimate: their relative deviations add in quadrature. */
    Estimate over(Estimate divisor) {
        double ratio = mean / divisor.mean;
        return new Estimate(ratio, ratio * Math.hypot(deviation / mean, divisor.deviation / divisor.mean));
    }

    /** Returns, for example, {@code 8.51 ± 0.12}. */
    @Override
    public String toString() {
        BigDecimal rounded = new BigDecimal(mean).round(new MathContext(SIGNIFICANT_DIGITS));
        int decimals = Math.max(0, SIGNIFICANT_DIGITS - rounded.precision() + rounded.scale());
        return Double.isNaN(deviation)
                ? fixed(mean, decimals)
                : fixed(mean, decimals) + " ± " + fixed(deviation, decimals);
    }

    private static String fixed(double value, int decimals) {
        return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }
}
