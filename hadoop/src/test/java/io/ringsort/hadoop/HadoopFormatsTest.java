package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.hadoop.Containers.Order;
import io.ringsort.hadoop.Containers.Rows;
import io.ringsort.hadoop.examples.SortParquet;
import io.ringsort.mapreduce.DividedOutput;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.CombineSequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.parquet.avro.AvroParquetOutputFormat;
import org.apache.parquet.avro.AvroWriteSupport;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs read and write real files through Hadoop's formats. The oracle is {@code List.sort}, which is stable. */
class HadoopFormatsTest {
    private static final Codec<LongWritable> AMOUNTS = WritableCodec.of(LongWritable.class);
    private static final Codec<Text> CUSTOMERS = WritableCodec.of(Text.class);
    private static final List<Order> ORDERS = Containers.orders(12_000);
    private static final List<Order> FEW = Containers.orders(30);

    @TempDir
    Path directory;

    private final Configuration conf = HadoopJobs.defaults();
    private Path in;
    private Path out;

    @BeforeEach
    void configure() throws IOException {
        in = Files.createDirectory(directory.resolve("in, 100% é"));
        out = directory.resolve("results/out, 100% é");
    }

    private Job.Mapped<LongWritable, Text> sequences(String... paths) {
        return Job.reading(HadoopInput.of(new SequenceFileInputFormat<LongWritable, Text>(), conf, paths))
                .map(AMOUNTS, CUSTOMERS, (amount, customer, to) -> to.emit(amount, customer));
    }

    private OutputFormat<LongWritable, Text> toSequences(String path) {
        return HadoopOutput.to(new SequenceFileOutputFormat<LongWritable, Text>(), conf, path);
    }

    private Job sortSequences(String... paths) {
        return sequences(paths).reduce(Reducer.identity()).writing(toSequences(out.toString()));
    }

    private static List<String> visible(Path output) {
        return Stream.of(output.toFile().list())
                .filter(name -> !name.endsWith(".crc"))
                .sorted()
                .toList();
    }

    private static void assertSeveralSplitsPerFile(JobResult result, int files) {
        assertThat(result.counters().get(StandardCounter.TOTAL_LAUNCHED_MAPS)).isGreaterThanOrEqualTo(2L * files);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "BLOCK"})
    void sortsSequenceFiles(CompressionType compression) throws IOException {
        Containers.writeSequence(in.resolve("a"), ORDERS, compression);
        conf.unset("fs.file.impl"); // the tests' own would keep ours out
        conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 1); // the format has a minimum
        conf.setBoolean(FileOutputFormat.COMPRESS, compression != CompressionType.NONE);
        conf.set(FileOutputFormat.COMPRESS_TYPE, compression.name());

        JobResult result = LocalRunner.run(sequences(in.toString())
                .totalOrder()
                .reduce(Reducer.identity())
                .reducers(2)
                .writing(toSequences(out.toString())));

        assertSeveralSplitsPerFile(result, 1);
        assertThat(Containers.readSequences(out, "part-")).isEqualTo(Containers.sorted(ORDERS));
        assertThat(visible(out)).containsExactly("_SUCCESS", "part-r-00000", "part-r-00001");
        assertThat(out.getParent().toFile().list()).hasSize(1);
        try (SequenceFile.Reader part = Containers.openSequence(out.resolve("part-r-00001"))) {
            assertThat(part.getCompressionType()).isEqualTo(compression);
        }
        assertThat(result.counters().get(StandardCounter.BYTES_READ)).isEqualTo(Files.size(in.resolve("a")));
        assertThat(result.counters().get(StandardCounter.BYTES_WRITTEN))
                .isEqualTo(Files.size(out.resolve("part-r-00000")) + Files.size(out.resolve("part-r-00001")));
    }

    @Test
    void sortsAvroFilesWithANamedOutputThatALaterJobMustNameOrLeaveOut() throws IOException {
        Rows.writeAvro(in.resolve("a.avro"), ORDERS);
        conf.unset("fs.file.impl");
        conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 50_000);
        conf.set("avro.schema.output.key", SortParquet.ORDER.toString());
        Function<String, OutputFormat<AvroKey<GenericRecord>, NullWritable>> avro =
                path -> HadoopOutput.to(new AvroKeyOutputFormat<GenericRecord>(), conf, path);
        NamedOutput<AvroKey<GenericRecord>, NullWritable> refunds = NamedOutput.of("refunds", avro);

        JobResult result = LocalRunner.run(Job.reading(
                        HadoopInput.of(new AvroKeyInputFormat<GenericRecord>(), conf, in.toString()))
                .map(Codecs.LONG, Codecs.STRING, (row, none, to) -> {
                    Order order = Rows.order(row.datum());
                    to.emit(order.amount(), order.customer());
                    if (order.amount() < 0) {
                        to.emit(refunds, row, none);
                    }
                })
                .<AvroKey<GenericRecord>, NullWritable>reduce((amount, customers, to) -> customers.forEach(
                        customer -> to.emit(new AvroKey<>(Rows.row(new Order(customer, amount))), NullWritable.get())))
                .writing(avro.apply(out.toString()))
                .alsoWriting(refunds));

        assertSeveralSplitsPerFile(result, 1);
        assertThat(Rows.readAvros(out, "part-r-00000.avro")).isEqualTo(Containers.sorted(ORDERS));
        assertThat(Rows.readAvros(out, "refunds-m-"))
                .isEqualTo(ORDERS.stream().filter(order -> order.amount() < 0).toList());
        assertThatThrownBy(() ->
                        LocalRunner.submit(sequences(out.toString()).writing(TextOutput.to(directory + "/later"))))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("named output, refunds-m-00000.avro");
    }

    /** On Hadoop's runner the split size comes from the cluster's configuration, which the definition does not see. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theExampleSortsParquetFiles(boolean onHadoop) throws IOException {
        Rows.writeParquet(in.resolve("a.parquet"), ORDERS.subList(0, 6000));
        Rows.writeParquet(in.resolve("b.parquet"), ORDERS.subList(6000, ORDERS.size()));
        Configuration cluster = HadoopJobs.local(directory.resolve("scratch"));
        cluster.setLong(FileInputFormat.SPLIT_MAXSIZE, 100_000);
        cluster.setInt("mapreduce.task.io.sort.mb", 1);

        JobResult result = (onHadoop
                        ? YarnRunner.run(cluster, SortParquet.class, in.toString(), out.toString())
                        : LocalRunner.run(new SortParquet(), in.toString(), out.toString()))
                .get(0);

        List<Order> sorted = Rows.readParquets(out, "part-");
        if (onHadoop) { // its shuffle mixes the equal keys of different maps
            assertSeveralSplitsPerFile(result, 2);
            assertThat(sorted)
                    .isSortedAccordingTo(Comparator.comparingLong(Order::amount))
                    .hasSameSizeAs(ORDERS);
            assertThat(Set.copyOf(sorted).equals(Set.copyOf(ORDERS))).isTrue();
        } else {
            assertThat(sorted).isEqualTo(Containers.sorted(ORDERS));
        }
        assertThat(Rows.readParquets(out, "part-r-00000").size()).isBetween(4500, 7500);
        assertThat(visible(out))
                .containsExactly(
                        "_SUCCESS", "_common_metadata", "_metadata", "part-r-00000.parquet", "part-r-00001.parquet");
        assertThat(result.counters().get("parquet", "bytesread")).isPositive();
    }

    @Test
    void dividesParquetAmongDirectories() throws IOException {
        Containers.writeSequence(in.resolve("a"), FEW, CompressionType.NONE);
        conf.unset("fs.file.impl");
        AvroWriteSupport.setSchema(conf, SortParquet.ORDER);

        LocalRunner.run(sequences(in.toString())
                .<Void, GenericRecord>reduce((amount, customers, to) -> customers.forEach(
                        customer -> to.emit(null, Rows.row(new Order(customer.toString(), amount.get())))))
                .writing(DividedOutput.of(
                        HadoopOutput.to(new AvroParquetOutputFormat<GenericRecord>(), conf, out.toString()),
                        (Void none, GenericRecord row) ->
                                "refund=" + (Rows.order(row).amount() < 0))));

        List<Order> both = Rows.readParquets(out.resolve("refund=true"), "part-r-00000");
        assertThat(both).isNotEmpty().allMatch(order -> order.amount() < 0);
        both.addAll(Rows.readParquets(out.resolve("refund=false"), "part-r-00000"));
        assertThat(both).isEqualTo(Containers.sorted(FEW));
    }

    /** The temporary output has a scheme, which the local runner's own store does not know. */
    @Test
    void readsBesideOurOwnInputsAndInAChain() throws IOException {
        Path lines = Files.writeString(directory.resolve("lines"), "1\ta\n0\tb\n");
        Containers.writeSequence(in.resolve("a"), List.of(new Order("c", 1), new Order("d", 0)), CompressionType.NONE);
        String between = "file:" + directory + "/results/between";

        LocalRunner.run(none -> List.of(
                sequences(in.toString())
                        .alsoReading(
                                TextInput.of(lines.toString()).asKeyValues("\t"),
                                (amount, customer, to) -> to.emit(
                                        new LongWritable(Long.parseLong(amount.toString())),
                                        new Text(customer.toString())))
                        .reduce(Reducer.identity())
                        .writing(toSequences(between))
                        .temporary(),
                sequences(between).writing(TextOutput.to(out.toString()))));

        assertThat(out.resolve("part-m-00000")).hasContent("0\td\n0\tb\n1\tc\n1\ta\n");
        assertThat(out.getParent().toFile().list()).hasSize(1);
    }

    @Test
    void equalKeysKeepTheOrderOfThePathsAndThenOfTheNames() throws IOException {
        List<Order> expected = new ArrayList<>();
        for (String folder : List.of("z", "a")) {
            for (int file = 0; file < 8; file++) {
                expected.add(new Order(folder + file, 0));
                Containers.writeSequence(
                        in.resolve(folder + "/" + file),
                        expected.subList(expected.size() - 1, expected.size()),
                        CompressionType.NONE);
            }
        }

        LocalRunner.run(sortSequences(in + "/z", in + "/[a-b]"));

        assertThat(Containers.readSequences(out, "part-")).isEqualTo(expected);
    }

    @Test
    void aReducerMayKeepItsKeysAndValuesThoughTheReaderReusesItsObjects() throws IOException {
        Containers.writeSequence(in.resolve("a"), FEW, CompressionType.NONE);
        List<Map.Entry<LongWritable, Text>> kept = new ArrayList<>();

        LocalRunner.run(sequences(in.toString())
                .<LongWritable, Text>reduce(
                        (amount, customers, to) -> customers.forEach(customer -> kept.add(Map.entry(amount, customer))))
                .writing(toSequences(out.toString())));

        assertThat(kept.stream()
                        .map(each -> new Order(
                                each.getValue().toString(), each.getKey().get())))
                .isEqualTo(Containers.sorted(FEW));
        assertThat(Containers.readSequences(out, "part-r-00000")).isEmpty();
        assertThat(visible(out)).contains("part-r-00000");
    }

    /** Hadoop's reader refuses a key of another class than the file's, even where it has no records. */
    @Test
    void theFileOfATaskWithNoRecordsHasTheClassesOfTheOthers() throws IOException {
        Containers.writeSequence(in.resolve("a"), FEW.subList(0, 1), CompressionType.NONE);
        Supplier<Job> byCustomer = () -> Job.reading(
                        HadoopInput.of(new SequenceFileInputFormat<LongWritable, Text>(), conf, in.toString()))
                .map(CUSTOMERS, AMOUNTS, (amount, customer, to) -> to.emit(customer, amount))
                .reduce(Reducer.identity())
                .reducers(2)
                .writing(HadoopOutput.to(new SequenceFileOutputFormat<Text, LongWritable>(), conf, out.toString()));

        assertThatThrownBy(() -> LocalRunner.run(byCustomer.get()))
                .hasMessageContainingAll(
                        "cannot write " + out + "/part-r-0000", "wrong key class", "mapreduce.job.output.key.class")
                .hasCauseExactlyInstanceOf(IOException.class);
        assertThat(out.getParent()).isEmptyDirectory();
        conf.setClass("mapreduce.job.output.key.class", Text.class, Object.class);
        conf.setClass("mapreduce.job.output.value.class", LongWritable.class, Object.class);
        LocalRunner.run(byCustomer.get());

        int records = 0;
        for (String name : List.of("part-r-00000", "part-r-00001")) {
            try (SequenceFile.Reader part = Containers.openSequence(out.resolve(name))) {
                while (part.next(new Text(), new LongWritable())) {
                    records++;
                }
            }
        }
        assertThat(records).isEqualTo(1);
    }

    @Test
    void anEmptyInputGivesAnEmptyOutput() throws IOException {
        LocalRunner.run(sequences(in.toString())
                .totalOrder()
                .reduce(Reducer.identity())
                .reducers(2)
                .writing(toSequences(out.toString())));
        LocalRunner.run(sequences(in.toString()).writing(toSequences(directory + "/mapped")));

        assertThat(visible(out)).containsExactly("_SUCCESS", "part-r-00000", "part-r-00001");
        assertThat(Containers.readSequences(out, "part-")).isEmpty();
        assertThat(visible(directory.resolve("mapped"))).containsExactly("_SUCCESS");
    }

    @Test
    void onlyTheDirectoriesThatAreReadMustBeWholeOutputs() throws IOException {
        for (String name : List.of("day/hour", "_hidden")) {
            Containers.writeSequence(in.resolve(name + "/a"), FEW, CompressionType.NONE);
        }
        Files.createFile(in.resolve("_hidden/.ringsort-job-1f"));
        conf.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, true);

        LocalRunner.run(sortSequences(in + "/*"));
        assertThat(Containers.readSequences(out, "part-")).isEqualTo(Containers.sorted(FEW));

        Files.createFile(in.resolve("day/hour/.ringsort-job-1f"));
        assertThatThrownBy(() -> LocalRunner.run(sequences(in.toString()).writing(toSequences(directory + "/later"))))
                .hasMessageContainingAll("day/hour", "has not committed");
    }

    @Test
    void aMapperLearnsTheFileOfEachRecordOfACombinedSplit() throws IOException {
        for (String name : List.of("a", "b")) {
            Containers.writeSequence(in.resolve(name), List.of(new Order(name, 0)), CompressionType.NONE);
        }

        LocalRunner.run(Job.reading(
                        HadoopInput.of(new CombineSequenceFileInputFormat<LongWritable, Text>(), conf, in.toString()))
                .map(CUSTOMERS, Codecs.STRING, (amount, customer, to) -> to.emit(customer, to.file()))
                .writing(TextOutput.to(out.toString())));

        assertThat(Files.readAllLines(out.resolve("part-m-00000")))
                .containsExactlyInAnyOrder("a\tfile:" + in + "/a", "b\tfile:" + in + "/b");
    }

    @Test
    void damageFailsTheJobWithTheFileAndTheSplit() throws IOException {
        Path file = in.resolve("a");
        Containers.writeSequence(file, FEW, CompressionType.NONE);
        Files.delete(in.resolve(".a.crc"));
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length - 3));

        assertThatThrownBy(() -> LocalRunner.run(sortSequences(in.toString())))
                .isInstanceOf(JobException.class)
                .hasMessageStartingWith(
                        "task m-00000 failed at record 30 of the split file:" + file + ":0+" + (whole.length - 3))
                .hasCauseInstanceOf(EOFException.class);

        Files.writeString(file, "lines of text");
        assertThatThrownBy(() -> LocalRunner.run(sortSequences(in.toString())))
                .hasMessageContainingAll("at record 1 of the split file:" + file + ":0+13", "not a SequenceFile");
        assertThat(out.getParent()).isEmptyDirectory();
    }

    @Test
    void aFileThatIsWrittenAnewFailsTheJob() throws IOException {
        Path file = in.resolve("a");
        Containers.writeSequence(file, FEW.subList(0, 1), CompressionType.NONE);

        assertThatThrownBy(() -> LocalRunner.run(Job.reading(
                                HadoopInput.of(new SequenceFileInputFormat<LongWritable, Text>(), conf, in.toString()))
                        .map(AMOUNTS, CUSTOMERS, (amount, customer, to) -> {
                            Files.delete(file);
                            Containers.writeSequence(file, FEW.subList(1, 5), CompressionType.NONE);
                        })
                        .writing(toSequences(out.toString()))))
                .hasMessageContaining(file + ": the file has been written anew");
    }

    @Test
    void whatCannotWorkIsRefusedBeforeAnyTask() throws IOException {
        assertThatThrownBy(() -> LocalRunner.submit(sortSequences(in + "/none")))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("does not exist: file:" + in + "/none");
        assertThatThrownBy(() -> LocalRunner.submit(sequences(in.toString()).writing(toSequences("file:" + in))))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("already exists");
        assertThatThrownBy(() ->
                        LocalRunner.submit(sequences(in.toString()).writing(toSequences(directory + "/${user.name}"))))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("expand");
        Files.createFile(in.resolve(".ringsort-job-1f"));
        assertThatThrownBy(() -> LocalRunner.submit(sortSequences(in.toString())))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("has not committed");
    }

    @Test
    void aFormatThatANewInstanceWouldNotEqualNeedsASupplier() {
        assertThatThrownBy(() -> HadoopInput.of(new ParquetInputFormat<>(GroupReadSupport.class), conf))
                .hasMessageContainingAll("readSupportClass", "supplier");
        assertThatThrownBy(() -> HadoopOutput.to(new TextOutputFormat<Text, Text>() {}, conf, "out"))
                .hasMessageContainingAll("no constructor", "supplier");
    }
}
