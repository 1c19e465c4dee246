package io.ringsort.hadoop.internal.record;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.jspecify.annotations.Nullable;

/**
 * How a job turns its map output keys, or its values, into bytes and back.
 *
 * <p>Hadoop's own Writables use the engine's blocks directly. Any other class goes through the job's serializer and
 * sees the stream classes that the stock buffer would give it, because users' code casts to them.
 */
public final class WireFormat<T> {
    private static final Set<Class<?>> DIRECT = Set.of(
            Text.class,
            BytesWritable.class,
            BooleanWritable.class,
            ByteWritable.class,
            ShortWritable.class,
            IntWritable.class,
            LongWritable.class,
            FloatWritable.class,
            DoubleWritable.class,
            VIntWritable.class,
            VLongWritable.class,
            NullWritable.class);

    private final Class<T> type;
    private final Serialization<T> serialization;
    private final boolean direct;

    private WireFormat(Class<T> type, Serialization<T> serialization) {
        this.type = type;
        this.serialization = serialization;
        direct = isWritable() && DIRECT.contains(type);
    }

    @SuppressWarnings("unchecked") // Hadoop names the map output classes without their type arguments
    public static <T> WireFormat<T> of(Class<?> type, Configuration job) throws IOException {
        Serialization<T> serialization = new SerializationFactory(job).getSerialization((Class<T>) type);
        if (serialization == null) {
            throw new IOException("no entry of io.serializations accepts the map output class " + type.getName());
        }
        return new WireFormat<>((Class<T>) type, serialization);
    }

    public Class<T> type() {
        return type;
    }

    /** Returns whether an object's bytes are what its {@link Writable#write} writes. */
    boolean isWritable() {
        Class<?> chosen = serialization.getClass();
        return chosen == WritableSerialization.class;
    }

    /** Returns whether the class is one of Hadoop's plain Writables, and so holds no code of the user's. */
    public boolean isHadoopsOwn() {
        return direct;
    }

    public Writer<T> newWriter() throws IOException {
        return new Writer<>(direct ? null : serialization.getSerializer(type));
    }

    public Reader<T> newReader() throws IOException {
        return new Reader<>(serialization.getDeserializer(type), direct);
    }

    /** Appends objects to a block. It belongs to one thread at a time. */
    public static final class Writer<T> {
        private final @Nullable Serializer<T> serializer;
        private final Redirect stream = new Redirect();

        private Writer(@Nullable Serializer<T> serializer) throws IOException {
            this.serializer = serializer;
            if (serializer != null) {
                serializer.open(new UnlockedOutput(stream));
            }
        }

        public void write(T object, ByteSink out) throws IOException {
            if (serializer == null) {
                ((Writable) object).write(out);
                return;
            }
            stream.target = out;
            try {
                serializer.serialize(object);
            } finally {
                stream.target = null;
            }
        }
    }

    /** Reads objects out of a block. It belongs to one thread at a time. */
    public static final class Reader<T> {
        private final Deserializer<T> deserializer;
        private final boolean direct;
        private final DataInputBuffer stream = new DataInputBuffer();
        private final ByteSource source = new ByteSource();

        private Reader(Deserializer<T> deserializer, boolean direct) throws IOException {
            this.deserializer = deserializer;
            this.direct = direct;
            deserializer.open(stream);
        }

        /** Returns {@code reuse} filled from the range, or a new object. */
        public T read(@Nullable T reuse, byte[] bytes, int offset, int length) throws IOException {
            if (direct && reuse != null) {
                ((Writable) reuse).readFields(source.wrap(bytes, offset, length));
                return reuse;
            }
            stream.reset(bytes, offset, length);
            return deserializer.deserialize(reuse);
        }
    }

    /** A serializer is opened once, but may write to a block only while a record is being added to it. */
    private static final class Redirect extends OutputStream {
        @Nullable
        ByteSink target;

        @Override
        public void write(int b) throws IOException {
            target().write(b);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            target().write(bytes, offset, length);
        }

        private ByteSink target() throws IOException {
            ByteSink sink = target;
            if (sink == null) {
                throw new IOException("a serializer wrote to the map output outside its serialize call");
            }
            return sink;
        }
    }

    /** Leaves out the lock that {@link DataOutputStream} takes for each write of bytes. */
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    private static final class UnlockedOutput extends DataOutputStream {
        UnlockedOutput(OutputStream out) {
            super(out);
        }

        @Override
        public void write(int b) throws IOException {
            out.write(b);
            written++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            written += length;
        }
    }
}
