package io.ringsort.hadoop.examples;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.SortOrder;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.RecordInput;
import io.ringsort.mapreduce.RecordOutput;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.List;

/** Finds each player's best score and number of games, through a typed file that is read in several splits. */
public final class BestScores implements JobDefinition {
    private record Score(String player, long points) {}

    private static final Codec<Score> SCORES = Codecs.ofRecord(Score.class);

    @Override
    public List<Job> jobs(List<String> arguments) {
        String typed = arguments.get(1) + "-typed";
        Job parse = Job.reading(TextInput.of(arguments.get(0)).asKeyValues(" "))
                .map(
                        SCORES,
                        Codecs.LONG,
                        (player, points, out) ->
                                out.emit(new Score(player.toString(), Long.parseLong(points.toString())), 1L))
                .writing(RecordOutput.to(typed, SCORES, Codecs.LONG));
        Job best = Job.reading(RecordInput.of(InputFiles.of(typed).maxSplitBytes(400_000), SCORES, Codecs.LONG))
                .map(SCORES, Codecs.LONG, (score, one, out) -> out.emit(score, one))
                .groupBy(Score::player)
                .sortComparator(SortOrder.byDescending(Score::points))
                .<String, String>reduce((first, games, out) -> out.emit(
                        first.player(), first.points() + " of " + games.stream().count()))
                .reducers(2)
                .writing(DividedOutput.of(
                        TextOutput.to(arguments.get(1)), (player, line) -> "length=" + player.length()));
        return List.of(parse.temporary(), best);
    }
}
