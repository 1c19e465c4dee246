package io.ringsort.hadoop.internal.format;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.mapreduce.internal.store.FileVersion;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapreduce.InputSplit;

/**
 * One of Hadoop's splits, on its way to a task as the details of a range, in Base64.
 *
 * <pre>| the versions of its files | its class name | what {@code io.serializations} makes of it |</pre>
 */
record ShippedSplit(InputSplit split, Map<String, FileVersion> versions) {
    String encode(Configuration conf) throws IOException {
        ByteSink out = new ByteSink();
        FileVersion.writeAll(versions, out);
        out.writeString(split.getClass().getName());
        Serializer<InputSplit> serializer =
                serialization(split.getClass(), conf).getSerializer(typed(split.getClass()));
        serializer.open(out);
        serializer.serialize(split);
        serializer.close();
        return Base64.getEncoder().encodeToString(Arrays.copyOf(out.array(), out.length()));
    }

    static ShippedSplit decode(String details, Configuration conf) throws IOException, ClassNotFoundException {
        byte[] bytes = Base64.getDecoder().decode(details);
        ByteSource in = new ByteSource().wrap(bytes, 0, bytes.length);
        Map<String, FileVersion> versions = FileVersion.readAll(in);
        Class<?> type = conf.getClassByName(in.readString());
        Deserializer<InputSplit> deserializer = serialization(type, conf).getDeserializer(typed(type));
        deserializer.open(in);
        return new ShippedSplit(deserializer.deserialize(null), versions);
    }

    private static Serialization<InputSplit> serialization(Class<?> type, Configuration conf) throws IOException {
        Serialization<InputSplit> found = new SerializationFactory(conf).getSerialization(typed(type));
        if (found == null) {
            throw new IOException("no entry of io.serializations accepts the split " + type.getName());
        }
        return found;
    }

    @SuppressWarnings("unchecked") // Hadoop's factory wants the exact class, and cannot say so
    private static Class<InputSplit> typed(Class<?> type) {
        return (Class<InputSplit>) type;
    }
}
