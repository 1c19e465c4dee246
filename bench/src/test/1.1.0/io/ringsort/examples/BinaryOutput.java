package io.ringsort.examples;

import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import java.io.DataOutputStream;
import java.io.IOException;

record BinaryOutput(String directory) implements OutputFormat<String, Long> {
    @Override
    public RecordWriter<String, Long> open(OutputContext task) throws IOException {
        DataOutputStream out = new DataOutputStream(task.create(task.fileName() + ".bin"));
        return (word, count) -> {
            out.writeUTF(word);
            out.writeLong(count);
        };
    }
}
