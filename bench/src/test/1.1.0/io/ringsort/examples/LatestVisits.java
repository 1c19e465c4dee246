package io.ringsort.examples;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.SortOrder;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.List;

public class LatestVisits implements JobDefinition {
    record Visit(String site, long time) {}

    @Override
    public List<Job> jobs(List<String> args) {
        Job job = Job.reading(TextInput.of(args.get(0)).asKeyValues(" "))
                .map(Codecs.ofRecord(Visit.class), Codecs.LONG, (site, text, out) -> {
                    long time = Long.parseLong(text.toString());
                    out.emit(new Visit(site.toString(), time), time);
                })
                .groupBy(Visit::site)
                .sortComparator(SortOrder.byDescending(Visit::time))
                .reduce((latest, times, out) ->
                        out.emit(latest.site(), times.stream().limit(3).toList()))
                .reducers(2)
                .writing(TextOutput.to(args.get(1)));
        return List.of(job);
    }
}
