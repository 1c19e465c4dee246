package io.ringsort.bench.buffer;

import static java.lang.invoke.MethodType.methodType;

import io.ringsort.bench.data.AvroVisit;
import io.ringsort.bench.data.FieldType;
import io.ringsort.bench.measure.ClassPath;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;

/** The real key classes of frameworks. They are loaded by name, since only the profile "frameworks" has their jars. */
public final class FrameworkKeys {
    private static final String HIVE = "org.apache.hadoop.hive.ql.io.HiveKey";
    private static final String HBASE = "org.apache.hadoop.hbase.io.ImmutableBytesWritable";
    private static final String AVRO = "org.apache.avro.mapred.AvroKey";

    private FrameworkKeys() {}

    /** Returns false if keys of this type need a jar that is not on the class path. */
    public static boolean areAvailable(FieldType type) {
        return switch (type) {
            case HIVE_KEY -> ClassPath.has(HIVE);
            case HBASE_KEY -> ClassPath.has(HBASE);
            case AVRO_VISIT -> ClassPath.has(AVRO);
            default -> true;
        };
    }

    static ReusedObject hive() throws ReflectiveOperationException {
        BytesWritable key = Class.forName(HIVE)
                .asSubclass(BytesWritable.class)
                .getConstructor()
                .newInstance();
        return new ReusedObject(
                key, (bytes, offset, length) -> key.set(bytes, offset + Integer.BYTES, length - Integer.BYTES));
    }

    static ReusedObject hbase() throws ReflectiveOperationException {
        Object key = Class.forName(HBASE).getConstructor().newInstance();
        MethodHandle set = MethodHandles.publicLookup()
                .bind(key, "set", methodType(void.class, byte[].class, int.class, int.class));
        return new ReusedObject(key, (bytes, offset, length) -> {
            try {
                set.invokeExact(bytes, offset + Integer.BYTES, length - Integer.BYTES);
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        });
    }

    static ReusedObject avro() throws ReflectiveOperationException {
        GenericData.Record record = new GenericData.Record(AvroVisit.SCHEMA);
        Utf8 user = new Utf8();
        record.put(0, user);
        Object key = Class.forName(AVRO).getConstructor(Object.class).newInstance(record);
        return new ReusedObject(key, (bytes, offset, length) -> {
            AvroVisit visit = AvroVisit.at(bytes, offset);
            user.setByteLength(visit.userLength());
            System.arraycopy(bytes, visit.userOffset(), user.getBytes(), 0, visit.userLength());
            record.put(1, visit.page());
            record.put(2, visit.time());
        });
    }

    /** Returns a copy of {@code job} with the serialization and the comparator that Avro sets for such keys. */
    static JobConf withAvroKeys(JobConf job) throws IOException, ReflectiveOperationException {
        Job copy = Job.getInstance(job);
        Class.forName("org.apache.avro.mapreduce.AvroJob")
                .getMethod("setMapOutputKeySchema", Job.class, Schema.class)
                .invoke(null, copy, AvroVisit.SCHEMA);
        return new JobConf(copy.getConfiguration());
    }
}
