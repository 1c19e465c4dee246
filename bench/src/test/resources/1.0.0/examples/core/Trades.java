package io.ringsort;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.chronicle.ChronicleCodecs;
import java.util.stream.LongStream;
import net.openhft.chronicle.bytes.BytesIn;
import net.openhft.chronicle.bytes.BytesMarshallable;
import net.openhft.chronicle.bytes.BytesOut;

/** The part of ChronicleIT that the manual quoted. The rest of that test used internal classes. */
class Trades {
    static final class Trade implements BytesMarshallable {
        long time;
        double price;

        @Override
        public void writeMarshallable(BytesOut<?> out) {
            out.writeLong(time).writeDouble(price);
        }

        @Override
        public void readMarshallable(BytesIn<?> in) {
            time = in.readLong();
            price = in.readDouble();
        }
    }

    void sortByTime(long[] times, LongStream.Builder seen) {
        Codec<Trade> trades = ChronicleCodecs.ofMarshallable(Trade.class, Trade::new);
        var byTime = RawComparators.bySortKey(trades, (trade, out) -> out.writeLong(trade.time ^ Long.MIN_VALUE));
        try (var sorter = Sorter.of(trades.orderedBy(byTime)).open()) {
            Trade trade = new Trade();
            for (long time : times) {
                trade.time = time;
                sorter.add(trade);
            }
            sorter.sorted().forEachReusing(next -> seen.add(next.time));
        }
    }
}
