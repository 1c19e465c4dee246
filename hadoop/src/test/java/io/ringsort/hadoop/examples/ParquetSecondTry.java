package io.ringsort.hadoop.examples;

import io.ringsort.codec.Codecs;
import io.ringsort.hadoop.HadoopInput;
import io.ringsort.hadoop.HadoopOutput;
import io.ringsort.hadoop.WritableCodec;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobDefinition;
import java.io.IOException;
import java.util.List;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.avro.AvroParquetInputFormat;
import org.apache.parquet.avro.AvroParquetOutputFormat;
import org.apache.parquet.avro.AvroWriteSupport;
import org.apache.parquet.hadoop.ParquetOutputCommitter;

/** Sorts a Parquet file of orders. The reducer's first attempt commits a file of wrong rows, and then fails. */
public final class ParquetSecondTry implements JobDefinition {
    @Override
    public List<Job> jobs(List<String> args) {
        Configuration conf = new Configuration();
        AvroWriteSupport.setSchema(conf, SortParquet.ORDER);
        return List.of(Job.reading(HadoopInput.of(new AvroParquetInputFormat<GenericRecord>(), conf, args.get(0)))
                .map(
                        WritableCodec.of(LongWritable.class),
                        Codecs.STRING,
                        (none, row, out) -> out.emit(
                                new LongWritable((Long) row.get("amount")),
                                row.get("customer").toString()))
                .<Void, GenericRecord>reduce((amount, customers, out) -> {
                    GenericRecord row = new GenericData.Record(SortParquet.ORDER);
                    row.put("amount", amount.get());
                    for (String customer : customers) {
                        row.put(
                                "customer",
                                out.property("mapreduce.task.attempt.id")
                                                .orElseThrow()
                                                .endsWith("_0")
                                        ? "lost"
                                        : customer);
                        out.emit(null, row);
                    }
                })
                .writing(HadoopOutput.to(new FailingOnce(), conf, args.get(1))));
    }

    private static final class FailingOnce extends AvroParquetOutputFormat<GenericRecord> {
        @Override
        public OutputCommitter getOutputCommitter(TaskAttemptContext task) throws IOException {
            return new ParquetOutputCommitter(getOutputPath(task), task) {
                @Override
                public void commitTask(TaskAttemptContext attempt) throws IOException {
                    super.commitTask(attempt);
                    if (attempt.getTaskAttemptID().getId() == 0) {
                        throw new IOException("the first commit of Parquet fails");
                    }
                }
            };
        }
    }
}
