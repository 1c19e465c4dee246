package io.ringsort.bench.buffer;

import static io.ringsort.bench.data.FieldType.intAt;
import static io.ringsort.bench.data.FieldType.longAt;
import static io.ringsort.bench.data.FieldType.textHeaderAt;

import io.ringsort.bench.data.FieldType;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** The one object that a mapper fills and emits again and again. */
record ReusedObject(Object object, Filler filler) {
    @FunctionalInterface
    interface Filler {
        void fill(byte[] serialized, int offset, int length);
    }

    static ReusedObject of(FieldType type) throws ReflectiveOperationException {
        return switch (type) {
            case TEXT, KEY_FIELDS -> {
                Text text = new Text();
                yield new ReusedObject(text, (bytes, offset, length) -> {
                    int header = textHeaderAt(bytes, offset);
                    text.set(bytes, offset + header, length - header);
                });
            }
            case INT -> {
                IntWritable number = new IntWritable();
                yield new ReusedObject(number, (bytes, offset, length) -> number.set(intAt(bytes, offset)));
            }
            case LONG -> {
                LongWritable number = new LongWritable();
                yield new ReusedObject(number, (bytes, offset, length) -> number.set(longAt(bytes, offset)));
            }
            case RAW_EVENT, OBJECT_EVENT -> {
                EventKey event = new EventKey();
                yield new ReusedObject(
                        event,
                        (bytes, offset, length) ->
                                event.set(intAt(bytes, offset), longAt(bytes, offset + Integer.BYTES)));
            }
            case HIVE_KEY -> FrameworkKeys.hive();
            case HBASE_KEY -> FrameworkKeys.hbase();
            case AVRO_VISIT -> FrameworkKeys.avro();
        };
    }
}
