package io.ringsort.bench.buffer;

import static io.ringsort.bench.data.FieldType.intAt;
import static io.ringsort.bench.data.FieldType.longAt;
import static io.ringsort.bench.data.FieldType.textHeaderAt;

import io.ringsort.bench.data.FieldType;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** The one object that a mapper fills and emits again and again. */
record ReusedWritable(Writable object, Filler filler) {
    @FunctionalInterface
    interface Filler {
        void fill(byte[] serialized, int offset, int length);
    }

    static ReusedWritable of(FieldType type) {
        return switch (type) {
            case TEXT -> {
                Text text = new Text();
                yield new ReusedWritable(text, (bytes, offset, length) -> {
                    int header = textHeaderAt(bytes, offset);
                    text.set(bytes, offset + header, length - header);
                });
            }
            case INT -> {
                IntWritable number = new IntWritable();
                yield new ReusedWritable(number, (bytes, offset, length) -> number.set(intAt(bytes, offset)));
            }
            case LONG -> {
                LongWritable number = new LongWritable();
                yield new ReusedWritable(number, (bytes, offset, length) -> number.set(longAt(bytes, offset)));
            }
            case RAW_EVENT, OBJECT_EVENT -> {
                EventKey event = new EventKey();
                yield new ReusedWritable(
                        event,
                        (bytes, offset, length) ->
                                event.set(intAt(bytes, offset), longAt(bytes, offset + Integer.BYTES)));
            }
        };
    }
}
