package io.ringsort.bench.process;

import static io.ringsort.bench.measure.TimedProcess.words;

import io.ringsort.bench.measure.ClassPath;
import java.nio.file.Path;
import java.util.List;

/** Jobs of Pig and of Streaming on {@link InputFile#TABLE}, as a main class and its arguments. */
public final class FrameworkJobs {
    /** Streaming's comparator takes these as GNU sort does. */
    static final List<String> STREAMING_KEYS = List.of("-k1,1nr", "-k2,2");

    private static final String PIG = "org.apache.pig.Main";

    private FrameworkJobs() {}

    /** Returns whether the build had the profile {@code frameworks}. */
    public static boolean areAvailable() {
        return ClassPath.has(PIG);
    }

    /** @param options Hadoop's generic ones */
    static List<String> pig(Task task, List<String> options, int reducers, Path in, Path out, Path temp) {
        String query = task == Task.PIG_GROUP
                ? "groups = GROUP rows BY name; result = FOREACH groups GENERATE group, COUNT(rows), SUM(rows.number);"
                : "result = ORDER rows BY name;";
        String script = String.join(
                " ",
                "SET default_parallel " + reducers + ";",
                "rows = LOAD '" + in + "' USING PigStorage(',') AS (amount:chararray, name:chararray, number:long);",
                query,
                "STORE result INTO '" + out + "' USING PigStorage(',');");
        return words(PIG, options, "-Dpig.temp.dir=" + temp, "-exectype", "local", "-execute", script);
    }

    /** Sorts the lines by their amounts and names, through {@code cat} on both sides. */
    static List<String> streaming(List<String> options, Path in, Path out) {
        List<String> commas = List.of(
                "stream.map.output.field.separator",
                "stream.reduce.input.field.separator",
                "stream.reduce.output.field.separator",
                "mapreduce.map.output.key.field.separator",
                "mapreduce.output.textoutputformat.separator");
        return words(
                "org.apache.hadoop.streaming.HadoopStreaming",
                options,
                commas.stream().map(property -> "-D" + property + "=,").toList(),
                "-Dstream.num.map.output.key.fields=2",
                "-Dmapreduce.job.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator",
                "-Dmapreduce.partition.keycomparator.options=" + String.join(" ", STREAMING_KEYS),
                List.of("-input", in, "-output", out, "-mapper", "cat", "-reducer", "cat"));
    }
}
