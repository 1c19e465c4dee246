package io.ringsort.cli.jobs;

import io.ringsort.codec.Text;
import io.ringsort.mapreduce.OutputContext;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;

/** TeraSort's files: records of a 10-byte key and a 90-byte value, with nothing between them. */
record TeraFormat(String directory) implements OutputFormat<Text, Text> {
    static final int KEY_BYTES = 10;
    static final int RECORD_BYTES = 100;

    static Text keyOf(Text record, Text view) {
        return view.wrap(record.array(), record.offset(), KEY_BYTES);
    }

    static Text valueOf(Text record, Text view) {
        return view.wrap(record.array(), record.offset() + KEY_BYTES, RECORD_BYTES - KEY_BYTES);
    }

    @Override
    public RecordWriter<Text, Text> open(OutputContext task) throws IOException {
        OutputStream out = task.create(task.fileName());
        return (key, value) -> {
            out.write(key.array(), key.offset(), key.length());
            out.write(value.array(), value.offset(), value.length());
        };
    }
}
