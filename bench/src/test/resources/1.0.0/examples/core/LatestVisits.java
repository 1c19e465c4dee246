package io.ringsort.examples;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.List;

public class LatestVisits implements JobDefinition {
    record Visit(String site, long time) {}

    @Override
    public List<Job> jobs(List<String> args) {
        Job job = Job.reading(TextInput.of(args.get(0)).asKeyValues(" "))
                .map(Codecs.ofRecord(Visit.class, "site", "-time"), Codecs.LONG, (site, text, out) -> {
                    long time = Long.parseLong(text.toString());
                    out.emit(new Visit(site.toString(), time), time);
                })
                .partitioner(Partitioner.byHashOf(Codecs.STRING, Visit::site))
                .rawGroupingComparator(RawComparators.TEXT) // the key's first field
                .reduce((latest, times, out) ->
                        out.emit(latest.site(), times.stream().limit(3).toList()))
                .reducers(2)
                .writing(TextOutput.to(args.get(1)));
        return List.of(job);
    }
}
