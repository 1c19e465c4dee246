package io.ringsort.examples;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.SortOrder;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;

/** Joins lines of "customer id,item" to lines of "customer id,name", in two ways. */
final class OrderJoins {
    private OrderJoins() {}

    record Tagged(Text customer, boolean isOrder) {}

    static Job inReducers(String orders, String customers, String output) {
        return Job.reading(TextInput.of(orders).asKeyValues(","))
                .map(
                        Codecs.ofRecord(Tagged.class),
                        Codecs.TEXT,
                        (id, item, out) -> out.emit(new Tagged(id, true), item))
                .alsoReading(
                        TextInput.of(customers).asKeyValues(","),
                        (id, name, out) -> out.emit(new Tagged(id, false), name))
                .groupBy(Tagged::customer)
                .sortComparator(SortOrder.by(Tagged::isOrder))
                .reduce((first, values, out) -> {
                    if (!first.isOrder()) { // false sorts first, so a known customer's name leads its group
                        Iterator<Text> rest = values.iterator();
                        Text name = rest.next();
                        rest.forEachRemaining(item -> out.emit(name, item));
                    }
                })
                .writing(TextOutput.to(output));
    }

    static Job inMappers(String orders, String customers, String output) {
        CacheFile<Map<String, String>> names = CacheFile.ofLines(customers, HashMap::new, (table, line) -> {
            String[] columns = line.toString().split(",", 2);
            table.put(columns[0], columns[1]);
        });
        NamedOutput<Text, Text> unknown = NamedOutput.of("unknown", TextOutput::to);
        return Job.reading(TextInput.of(orders).asKeyValues(","))
                .map(Codecs.STRING, Codecs.TEXT, (id, item, out) -> {
                    String name = out.cached(names).get(id.toString());
                    if (name != null) {
                        out.emit(name, item);
                    } else {
                        out.emit(unknown, id, item);
                        out.counter("orders", "unknown customer").increment();
                    }
                })
                .writing(TextOutput.to(output))
                .caching(names)
                .alsoWriting(unknown);
    }
}
