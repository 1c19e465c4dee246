package io.ringsort.cli.jobs;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Mapper;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A map-only job whose input is made up as it is read. */
@Command(
        name = "teragen",
        description = "Write the 100-byte records of Hadoop's TeraGen, and print their checksum.",
        footer = {"%nExample:", "  ringsort teragen 10000000 unsorted"})
public final class TeraGen extends JobCommand {
    private static final long MAX_ROWS = Long.MAX_VALUE / TeraFormat.RECORD_BYTES;
    private static final int MAX_MAPS = 1_000_000;

    @Option(names = "--maps", paramLabel = "N", description = "The number of map tasks, and of files; by default 2.")
    private int maps = 2;

    @Parameters(index = "0", paramLabel = "ROWS", description = "The number of records.")
    private long rows;

    @Parameters(index = "1", paramLabel = "OUT", description = "A directory to create.")
    private String output = "";

    @Override
    public Integer call() {
        if (rows < 0 || rows > MAX_ROWS || maps < 1 || maps > MAX_MAPS) {
            throw new CommandException("ROWS must be from 0 to " + MAX_ROWS + ", and --maps from 1 to " + MAX_MAPS);
        }
        Job job = Job.reading(TeraRows.input(rows, maps))
                .map(Codecs.TEXT, Codecs.TEXT, Summing::new)
                .writing(new TeraFormat(output));
        print(TeraChecksum.line(run(job.named("teragen")).counters()));
        return ExitCode.OK;
    }

    private static final class Summing implements Mapper<Long, Text, Text, Text> {
        private final TeraChecksum checksum = new TeraChecksum();
        private final Text key = new Text();
        private final Text value = new Text();

        @Override
        public void map(Long row, Text record, MapContext<Text, Text> out) {
            checksum.add(record);
            out.emit(TeraFormat.keyOf(record, key), TeraFormat.valueOf(record, value));
        }

        @Override
        public void cleanup(MapContext<Text, Text> out) {
            checksum.count(out);
        }
    }
}
