package io.ringsort.hadoop.examples;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.hadoop.HadoopInput;
import io.ringsort.hadoop.HadoopOutput;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.RawMessageDecoder;
import org.apache.avro.message.RawMessageEncoder;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroParquetInputFormat;
import org.apache.parquet.avro.AvroParquetOutputFormat;
import org.apache.parquet.avro.AvroReadSupport;
import org.apache.parquet.avro.AvroWriteSupport;

/** Sorts Parquet files of orders by their amounts. It takes an input and an output. */
public class SortParquet implements JobDefinition {
    public static final Schema ORDER = SchemaBuilder.record("Order")
            .fields()
            .requiredString("customer")
            .requiredLong("amount")
            .endRecord();

    @Override
    public List<Job> jobs(List<String> args) {
        Configuration conf = new Configuration();
        AvroReadSupport.setAvroReadSchema(conf, ORDER);
        AvroWriteSupport.setSchema(conf, ORDER);
        var encoder = new RawMessageEncoder<GenericRecord>(GenericData.get(), ORDER);
        var decoder = new RawMessageDecoder<GenericRecord>(GenericData.get(), ORDER);
        Codec<GenericRecord> rows =
                Codecs.ofBytes(GenericRecord.class, row -> encoder.encode(row).array(), decoder::decode);

        return List.of(Job.reading(HadoopInput.of(new AvroParquetInputFormat<GenericRecord>(), conf, args.get(0)))
                .map(Codecs.LONG, rows, (none, row, out) -> out.emit((Long) row.get("amount"), row))
                .totalOrder()
                .<Void, GenericRecord>reduce((amount, same, out) -> same.forEach(row -> out.emit(null, row)))
                .reducers(2)
                .writing(HadoopOutput.to(new AvroParquetOutputFormat<GenericRecord>(), conf, args.get(1))));
    }
}
