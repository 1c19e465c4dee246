package io.ringsort.bench.library;

import java.util.Comparator;

/** A {@link Purchase} as a mutable class with private fields. */
@SuppressWarnings("NullAway.Init") // Kryo fills the fields
final class PurchaseBean {
    static final Comparator<PurchaseBean> ORDER =
            Comparator.comparing(PurchaseBean::getCity).thenComparing(PurchaseBean::getTime, Comparator.reverseOrder());

    private String city;
    private long time;
    private String customer;
    private int cents;

    PurchaseBean() {}

    PurchaseBean(Purchase purchase) {
        city = purchase.city();
        time = purchase.time();
        customer = purchase.customer();
        cents = purchase.cents();
    }

    String getCity() {
        return city;
    }

    long getTime() {
        return time;
    }

    Purchase toRecord() {
        return new Purchase(city, time, customer, cents);
    }
}
