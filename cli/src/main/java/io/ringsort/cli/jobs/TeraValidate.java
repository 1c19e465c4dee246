package io.ringsort.cli.jobs;

import static io.ringsort.codec.Nothing.NOTHING;

import io.ringsort.cli.exit.ExitCode;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.FixedLengthInput;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Mapper;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextOutput;
import io.ringsort.mapreduce.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Mappers check the order within their splits, and one reducer checks it from each split to the next. */
@Command(
        name = "teravalidate",
        description = "Check that a directory of 100-byte records is sorted, and print their checksum, which is that"
                + " of Hadoop's TeraValidate. It exits with 1 if they are not sorted.",
        footer = {"%nExample:", "  ringsort teravalidate sorted"})
public final class TeraValidate extends JobCommand {
    /** Where a record is. Places sort in the order that the records should have. */
    private record Place(String file, long offset) {}

    @Parameters(paramLabel = "DIR", description = "What terasort wrote.")
    private String directory = "";

    @Override
    public Integer call() throws IOException {
        Path scratch = Files.createTempDirectory("teravalidate");
        try {
            Path findings = scratch.resolve("findings");
            Job job = Job.reading(FixedLengthInput.of(TeraFormat.RECORD_BYTES, directory))
                    .map(Codecs.ofRecord(Place.class), Codecs.TEXT, Landmarks::new)
                    .reduce(FirstMisorder::new)
                    .reducers(1)
                    .writing(TextOutput.to(findings.toString()).verbatim());
            print(TeraChecksum.line(run(job.named("teravalidate")).counters()));
            List<String> misorders = Files.readAllLines(findings.resolve("part-r-00000"));
            misorders.forEach(this::warn);
            return misorders.isEmpty() ? ExitCode.OK : ExitCode.CHECK_FAILED;
        } finally {
            FileStore.local().delete(scratch.toString());
        }
    }

    /** Emits a split's first and last keys, and the first two neighbours that are out of order. */
    private static final class Landmarks implements Mapper<Long, Text, Place, Text> {
        private final TeraChecksum checksum = new TeraChecksum();
        private final Text key = new Text();
        private final Text previous = new Text();
        private long previousOffset = -1;
        private boolean sorted = true;

        @Override
        public void map(Long offset, Text record, MapContext<Place, Text> out) {
            checksum.add(record);
            TeraFormat.keyOf(record, key);
            if (previousOffset < 0) {
                out.emit(new Place(out.file(), offset), key);
            } else if (sorted && key.compareTo(previous) < 0) {
                sorted = false;
                out.emit(new Place(out.file(), previousOffset), previous);
                out.emit(new Place(out.file(), offset), key);
            }
            previous.set(key.array(), key.offset(), key.length());
            previousOffset = offset;
        }

        @Override
        public void cleanup(MapContext<Place, Text> out) {
            checksum.count(out);
            if (previousOffset >= 0) {
                out.emit(new Place(out.file(), previousOffset), previous);
            }
        }
    }

    private static final class FirstMisorder implements Reducer<Place, Text, Nothing, String> {
        private Text previous = new Text();
        private boolean found;

        @Override
        public void reduce(Place place, Values<Place, Text> keys, Context<Nothing, String> out) {
            Text key = keys.iterator().next();
            if (!found && key.compareTo(previous) < 0) {
                found = true;
                out.emit(
                        NOTHING,
                        "not sorted: at offset " + place.offset() + " of " + place.file() + ", key " + hex(key)
                                + " follows " + hex(previous));
            }
            previous = key;
        }

        private static String hex(Text key) {
            return HexFormat.of().formatHex(key.array(), key.offset(), key.offset() + key.length());
        }
    }
}
