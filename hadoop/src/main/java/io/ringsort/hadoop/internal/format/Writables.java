package io.ringsort.hadoop.internal.format;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.hadoop.internal.record.BuiltInOrders;
import io.ringsort.hadoop.internal.record.Methods;
import io.ringsort.hadoop.internal.record.SortPath;
import io.ringsort.hadoop.internal.record.WireFormat;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The codec of one class of Writables. */
public final class Writables<T extends Writable> implements Codec<T>, KnownLayout {
    private final Class<T> type;
    private final Configuration conf;
    private final Supplier<T> instances;

    /** Whether it is one of Hadoop's plain Writables. Any other gets the streams that Hadoop would give it, since some cast to them. */
    private final boolean isPlain;

    private final boolean hasHashCode;
    private final @Nullable RawComparator order;

    public Writables(Class<T> type, Configuration given) {
        this.type = type;
        Supplier<T> bare = Instances.of(type, "a Writable needs one to be read");
        WireFormat<T> format = wireFormat();
        isPlain = format.isHadoopsOwn();
        conf = isPlain ? given : new JobConf(given);
        instances = !Configurable.class.isAssignableFrom(type) && !JobConfigurable.class.isAssignableFrom(type)
                ? bare
                : () -> {
                    T value = bare.get();
                    ReflectionUtils.setConf(value, conf);
                    return value;
                };
        hasHashCode = Methods.declarer(type, "hashCode") != Object.class;
        order = WritableComparable.class.isAssignableFrom(type)
                ? orderOf(WritableComparator.get(type.asSubclass(WritableComparable.class), conf), format)
                : null;
    }

    private WireFormat<T> wireFormat() {
        Configuration onlyWritables = new Configuration(false);
        onlyWritables.set(CommonConfigurationKeysPublic.IO_SERIALIZATIONS_KEY, WritableSerialization.class.getName());
        try {
            return WireFormat.of(type, onlyWritables);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Hadoop keeps one instance of a registered comparator, which may have state, and a job compares on many threads. */
    @SuppressWarnings("unchecked") // the class is a WritableComparable
    private RawComparator orderOf(WritableComparator comparator, WireFormat<T> format) {
        if (BuiltInOrders.find(comparator, format) instanceof RawComparator radix) {
            return radix;
        }
        if (SortPath.decodesWritables(comparator) && comparator.getKeyClass() == type) {
            return RawComparators.decoding(
                    this,
                    comparator.getClass() == WritableComparator.class
                            ? (Comparator<T>) Comparator.naturalOrder()
                            : (left, right) -> {
                                synchronized (comparator) {
                                    return configured(comparator)
                                            .compare((WritableComparable<?>) left, (WritableComparable<?>) right);
                                }
                            });
        }
        return (left, right) -> {
            synchronized (comparator) {
                return compareBytes(configured(comparator), left, right);
            }
        };
    }

    /** That one instance has the configuration of whoever asked for it last. */
    @SuppressWarnings("ReferenceEquality")
    private WritableComparator configured(WritableComparator comparator) {
        if (comparator.getConf() != conf) {
            ReflectionUtils.setConf(comparator, conf);
        }
        return comparator;
    }

    private static int compareBytes(WritableComparator comparator, DirectBuffer left, DirectBuffer right) {
        return comparator.compare(
                arrayOf(left), offsetOf(left), left.capacity(), arrayOf(right), offsetOf(right), right.capacity());
    }

    private static byte[] arrayOf(DirectBuffer key) {
        byte[] array = key.byteArray();
        if (array == null) { // only a user's own call passes such a buffer
            array = new byte[key.capacity()];
            key.getBytes(0, array);
        }
        return array;
    }

    private static int offsetOf(DirectBuffer key) {
        return key.byteArray() == null ? 0 : key.wrapAdjustment();
    }

    @Override
    public Class<T> type() {
        return type;
    }

    @Override
    public void write(T value, Encoder out) throws IOException {
        if (value.getClass() != type) {
            throw new CodecException("a " + value.getClass().getName() + " would be read back as a " + type.getName());
        }
        value.write(!isPlain && out instanceof ByteSink sink ? new DataOutputStream(sink) : out);
    }

    @Override
    public T read(Decoder in) throws IOException {
        return fill(instances.get(), in);
    }

    /** Not every Writable forgets what it held: Hadoop's own {@code SortedMapWritable} does not. */
    @Override
    public T readReusing(Decoder in, T spare) throws IOException {
        return isPlain ? fill(spare, in) : read(in);
    }

    private T fill(T value, Decoder in) throws IOException {
        if (!isPlain && in instanceof ByteSource source) {
            DataInputBuffer stream = new DataInputBuffer();
            stream.reset(source.array(), source.position(), source.remaining());
            value.readFields(stream);
            source.take(stream.getPosition() - source.position());
        } else {
            value.readFields(in);
        }
        return value;
    }

    @Override
    public RawComparator comparator() {
        return order != null ? order : Codec.super.comparator();
    }

    @Override
    public int hash(T value) {
        return hasHashCode ? value.hashCode() : Codec.super.hash(value);
    }

    @Override
    public boolean hashesTiesAlike() {
        return isPlain && order instanceof KeyOrder;
    }

    @Override
    public KeyLayout layout() {
        return KeyLayout.readBy(isPlain ? comparator() : RawComparators.UNSIGNED);
    }

    @Override
    public String description() {
        return "writable(" + type.getName() + ")";
    }
}
