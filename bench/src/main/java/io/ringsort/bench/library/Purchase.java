package io.ringsort.bench.library;

import java.util.Comparator;

/** The record that is sorted: by city, and then the latest first. */
public record Purchase(String city, long time, String customer, int cents) {
    static final Comparator<Purchase> ORDER =
            Comparator.comparing(Purchase::city).thenComparing(Purchase::time, Comparator.reverseOrder());
}
