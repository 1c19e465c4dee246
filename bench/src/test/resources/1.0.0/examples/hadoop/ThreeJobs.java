package io.ringsort.hadoop.examples;

import io.ringsort.codec.Codecs;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;

/** A word count, a secondary sort and a map-side join. It takes a directory of data and one for the results. */
public final class ThreeJobs implements JobDefinition {
    private record Score(int player, long points) {}

    private enum Rows {
        MATCHED,
        UNMATCHED
    }

    @Override
    public List<Job> jobs(List<String> arguments) {
        String data = arguments.get(0);
        String results = arguments.get(1);
        return List.of(
                new WordCount()
                        .jobs(List.of(data + "/text", results + "/counts"))
                        .get(0),
                rank(data + "/scores", results + "/ranked"),
                join(results + "/ranked", data + "/teams, all", results + "/joined"));
    }

    private static Job rank(String scores, String output) {
        return Job.reading(TextInput.of(scores))
                .map(Codecs.ofRecord(Score.class, "player", "-points"), Codecs.VLONG, (offset, line, out) -> {
                    String[] columns = line.toString().split(" ");
                    long points = Long.parseLong(columns[1]);
                    out.emit(new Score(Integer.parseInt(columns[0].substring(1)), points), points);
                })
                .partitioner(Partitioner.byHashOf(Codecs.INT, Score::player))
                .rawGroupingComparator((left, right) -> Integer.compare(player(left), player(right)))
                .<String, String>reduce((best, all, out) -> {
                    int rank = 0;
                    for (long points : all) {
                        out.emit("p" + best.player(), ++rank + "\t" + points);
                    }
                })
                .reducers(2)
                .writing(TextOutput.to(output));
    }

    private static int player(DirectBuffer key) {
        return key.getInt(0, ByteOrder.BIG_ENDIAN);
    }

    private static Job join(String ranked, String teamsFile, String output) {
        CacheFile<Map<String, String>> teams = CacheFile.ofLines(teamsFile, HashMap::new, (table, line) -> {
            String[] columns = line.toString().split(" ");
            table.put(columns[0], columns[1]);
        });
        return Job.reading(TextInput.of(ranked + "/part-r-00000"))
                .map(Codecs.STRING, Codecs.STRING, (offset, line, out) -> pair(line.toString(), teams, out))
                .alsoReading(TextInput.of(ranked + "/*1"), (offset, line, out) -> pair(line.toString(), teams, out))
                .writing(TextOutput.to(output))
                .caching(teams);
    }

    private static void pair(String row, CacheFile<Map<String, String>> teams, MapContext<String, String> out) {
        String team = out.cached(teams).get(row.substring(0, row.indexOf('\t')));
        out.counter(team == null ? Rows.UNMATCHED : Rows.MATCHED).increment();
        if (team != null) {
            out.emit(team, row);
        }
    }

    /** Runs the jobs with no Hadoop, and prints the counters that do not depend on where a job runs. */
    public static void main(String[] arguments) {
        for (JobResult result : LocalRunner.run(new ThreeJobs(), arguments)) {
            result.counters()
                    .asMap()
                    .values()
                    .forEach(group -> group.forEach((name, count) -> {
                        if (!name.matches("COMBINE_.*|REDUCE_INPUT_RECORDS|SPILLED_RECORDS|BYTES_READ")) {
                            System.out.println(name + "=" + count);
                        }
                    }));
        }
    }
}
