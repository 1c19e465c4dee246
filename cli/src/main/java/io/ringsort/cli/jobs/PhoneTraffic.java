package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.ExitCode;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Totals each phone's traffic, with a value class and a partitioner of its own. */
@Command(
        name = "traffic",
        description = {
            "Total the bytes that each phone number sent and received.",
            "It reads lines of PHONE UP DOWN, or log lines of ID PHONE ... UP DOWN STATUS, and writes PHONE UP DOWN"
                    + " TOTAL. Numbers that start with 136, 137, 138 and 139 go to a file each, and the rest to a fifth."
        },
        footer = {"%nExample:", "  ringsort traffic phones.log totals"})
public final class PhoneTraffic extends JobCommand {
    private static final List<String> PREFIXES = List.of("136", "137", "138", "139");

    private record Traffic(long up, long down) {
        static final Codec<Traffic> CODEC = Codecs.of(
                Traffic.class,
                (traffic, out) -> {
                    out.writeLong(traffic.up);
                    out.writeLong(traffic.down);
                },
                in -> new Traffic(in.readLong(), in.readLong()));

        Traffic plus(Traffic other) {
            return new Traffic(Math.addExact(up, other.up), Math.addExact(down, other.down));
        }

        @Override
        public String toString() {
            return up + "\t" + down + "\t" + Math.addExact(up, down);
        }
    }

    @Mixin
    private final JobArguments arguments = new JobArguments();

    @Override
    public Integer call() {
        Job.Reduced<String, Traffic> totals = Job.reading(TextInput.of(arguments.input()))
                .map(Codecs.STRING, Traffic.CODEC, PhoneTraffic::parse)
                .combine(Traffic::plus)
                .partitioner((phone, traffic, reducers) -> fileOf(phone))
                .reduce(Reducer.folding(Traffic::plus))
                .reducers(PREFIXES.size() + 1);
        run(arguments
                .withReducers(totals)
                .writing(TextOutput.to(arguments.output()))
                .named("traffic"));
        return ExitCode.OK;
    }

    private static void parse(Long offset, Text line, MapContext<String, Traffic> out) {
        List<Text> columns = Columns.of(line);
        int count = columns.size();
        if (count == 3 || count >= 5) {
            // The columns in the middle of a log line may be empty, so the amounts are found from its end.
            int up = count == 3 ? 1 : count - 3;
            out.emit(
                    columns.get(count == 3 ? 0 : 1).toString(),
                    new Traffic(Columns.wholeNumber(columns.get(up)), Columns.wholeNumber(columns.get(up + 1))));
        } else if (count != 0) {
            throw new IllegalArgumentException("expected PHONE UP DOWN or ID PHONE ... UP DOWN STATUS, with spaces or"
                    + " tabs between, but found " + count + " columns");
        }
    }

    private static int fileOf(String phone) {
        int index = PREFIXES.indexOf(phone.substring(0, Math.min(3, phone.length())));
        return index < 0 ? PREFIXES.size() : index;
    }
}
