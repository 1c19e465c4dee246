package io.ringsort.examples;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.RecordInput;
import io.ringsort.mapreduce.RecordOutput;
import io.ringsort.mapreduce.TextInput;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Ranks pages in three rounds. It takes a file of lines "from to", and a directory for the ranks. */
public class PageRank implements JobDefinition {
    /** A page's rank and links, or with no links a share of another page's rank. */
    record Page(double rank, List<String> links) {
        Page plus(Page other) {
            return new Page(
                    rank + other.rank,
                    Stream.concat(links.stream(), other.links.stream()).toList());
        }
    }

    private static final Codec<Page> PAGES = Codecs.ofRecord(Page.class);

    @Override
    public List<Job> jobs(List<String> args) {
        IntFunction<String> round = number -> args.get(1) + "-round-" + number;
        Job links = Job.reading(TextInput.of(args.get(0)).asKeyValues(" "))
                .map(Codecs.STRING, Codecs.STRING, (from, to, out) -> out.emit(from.toString(), to.toString()))
                .<String, Page>reduce((page, targets, out) ->
                        out.emit(page, new Page(1, targets.stream().toList())))
                .writing(RecordOutput.to(round.apply(0), Codecs.STRING, PAGES));
        return List.of(
                links.temporary(),
                spread(round.apply(0))
                        .writing(RecordOutput.to(round.apply(1), Codecs.STRING, PAGES))
                        .temporary(),
                spread(round.apply(1))
                        .writing(RecordOutput.to(round.apply(2), Codecs.STRING, PAGES))
                        .temporary(),
                spread(round.apply(2)).writing(RecordOutput.to(args.get(1), Codecs.STRING, PAGES)));
    }

    private static Job.Reduced<String, Page> spread(String input) {
        return Job.reading(RecordInput.of(input, Codecs.STRING, PAGES))
                .map(Codecs.STRING, PAGES, (name, page, out) -> {
                    out.emit(name, new Page(0, page.links()));
                    Page share = new Page(page.rank() / page.links().size(), List.of());
                    page.links().forEach(target -> out.emit(target, share));
                })
                .reduce((name, parts, out) -> {
                    Page sum = parts.stream().reduce(Page::plus).orElseThrow();
                    out.emit(name, new Page(0.15 + 0.85 * sum.rank(), sum.links()));
                });
    }
}
