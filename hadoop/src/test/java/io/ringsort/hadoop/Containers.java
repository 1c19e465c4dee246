package io.ringsort.hadoop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;

/** Files of orders, each written and read by its format's own library. Amounts repeat, and a customer tells an order's place. */
final class Containers {
    record Order(String customer, long amount) {}

    private Containers() {}

    static List<Order> orders(int count) {
        Random random = new Random(count);
        return IntStream.range(0, count)
                .mapToObj(i -> new Order(
                        i + "-é-" + Long.toHexString(random.nextLong()), random.nextInt(count / 3 + 1) - count / 6))
                .toList();
    }

    /** The sort is stable. */
    static List<Order> sorted(List<Order> orders) {
        return orders.stream().sorted(Comparator.comparingLong(Order::amount)).toList();
    }

    /** Returns the files of a directory that start with {@code prefix}, by name. */
    static List<Path> files(Path directory, String prefix) throws IOException {
        try (Stream<Path> all = Files.list(directory)) {
            return all.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .sorted()
                    .toList();
        }
    }

    static void writeSequence(Path file, List<Order> orders, SequenceFile.CompressionType compression)
            throws IOException {
        Configuration conf = HadoopJobs.defaults();
        conf.setInt("io.seqfile.compress.blocksize", 20_000);
        try (SequenceFile.Writer out = SequenceFile.createWriter(
                conf,
                SequenceFile.Writer.file(new org.apache.hadoop.fs.Path(file.toUri())),
                SequenceFile.Writer.keyClass(LongWritable.class),
                SequenceFile.Writer.valueClass(Text.class),
                SequenceFile.Writer.compression(compression))) {
            for (Order order : orders) {
                out.append(new LongWritable(order.amount()), new Text(order.customer()));
            }
        }
    }

    static SequenceFile.Reader openSequence(Path file) throws IOException {
        return new SequenceFile.Reader(
                HadoopJobs.defaults(), SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(file.toUri())));
    }

    static List<Order> readSequences(Path directory, String prefix) throws IOException {
        List<Order> orders = new ArrayList<>();
        LongWritable amount = new LongWritable();
        Text customer = new Text();
        for (Path file : files(directory, prefix)) {
            try (SequenceFile.Reader in = openSequence(file)) {
                while (in.next(amount, customer)) {
                    orders.add(new Order(customer.toString(), amount.get()));
                }
            }
        }
        return orders;
    }

    /** A class of their own, since the runs on older Hadoops have neither library. */
    static final class Rows {
        /** As the example's, which the test cluster's own JVM cannot load, since it has none of Ringsort. */
        private static final Schema ORDER = SchemaBuilder.record("Order")
                .fields()
                .requiredString("customer")
                .requiredLong("amount")
                .endRecord();

        private Rows() {}

        static void writeAvro(Path file, List<Order> orders) throws IOException {
            try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
                out.setCodec(CodecFactory.deflateCodec(1)).setSyncInterval(5000).create(ORDER, file.toFile());
                for (Order order : orders) {
                    out.append(row(order));
                }
            }
        }

        static List<Order> readAvros(Path directory, String prefix) throws IOException {
            List<Order> orders = new ArrayList<>();
            for (Path file : files(directory, prefix)) {
                try (DataFileReader<GenericRecord> in =
                        new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
                    in.forEach(row -> orders.add(order(row)));
                }
            }
            return orders;
        }

        static void writeParquet(Path file, List<Order> orders) throws IOException {
            try (ParquetWriter<GenericRecord> out = AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(file))
                    .withConf(HadoopJobs.defaults())
                    .withSchema(ORDER)
                    .withRowGroupSize(20_000L)
                    .build()) {
                for (Order order : orders) {
                    out.write(row(order));
                }
            }
        }

        static List<Order> readParquets(Path directory, String prefix) throws IOException {
            List<Order> orders = new ArrayList<>();
            for (Path file : files(directory, prefix)) {
                try (ParquetReader<GenericRecord> in =
                        AvroParquetReader.genericRecordReader(new LocalInputFile(file))) {
                    for (GenericRecord row; (row = in.read()) != null; ) {
                        orders.add(order(row));
                    }
                }
            }
            return orders;
        }

        static Order order(GenericRecord row) {
            return new Order(row.get("customer").toString(), (Long) row.get("amount"));
        }

        static GenericRecord row(Order order) {
            return new GenericRecordBuilder(ORDER)
                    .set("customer", order.customer())
                    .set("amount", order.amount())
                    .build();
        }
    }
}
