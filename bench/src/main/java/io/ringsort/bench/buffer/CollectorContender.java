package io.ringsort.bench.buffer;

import io.ringsort.bench.data.OutputCheck;
import io.ringsort.bench.data.Records;
import io.ringsort.bench.measure.Knobs;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.util.ReflectionUtils;

/** Drives a collector, loaded by name, as a map task does: from {@code init} to {@code close}, with its file written. */
@SuppressWarnings("NullAway.Init") // prepare comes first
final class CollectorContender implements Contender {
    private final String collectorClass;
    private final Path localDir;

    private Records input;
    private ReusedObject key;
    private ReusedObject value;
    private LoneMapTask task;
    private MapOutputCollector.Context context;
    private MapOutputCollector<Object, Object> collector;

    CollectorContender(String collectorClass, Path localDir) {
        this.collectorClass = collectorClass;
        this.localDir = localDir;
    }

    @Override
    @SuppressWarnings("unchecked") // a collector takes the classes that its job names
    public void prepare(Records records, Knobs knobs) throws IOException, ReflectiveOperationException {
        FileUtil.fullyDeleteContents(localDir.toFile());
        input = records;
        key = ReusedObject.of(records.workload().key());
        value = ReusedObject.of(records.workload().value());
        JobConf job = newJob(knobs);
        task = new LoneMapTask(job);
        context = task.newContext();
        collector = (MapOutputCollector<Object, Object>)
                ReflectionUtils.newInstance(job.getClassByName(collectorClass), job);
    }

    private JobConf newJob(Knobs knobs) throws IOException, ReflectiveOperationException {
        JobConf job = new JobConf();
        job.set(MRConfig.LOCAL_DIR, localDir.toString());
        job.setNumReduceTasks(input.partitions());
        knobs.jobProperties().forEach(job::set);
        job.setMapOutputKeyClass(key.object().getClass());
        job.setMapOutputValueClass(value.object().getClass());
        if (input.workload().combines()) {
            job.setCombinerClass(SumCombiner.class);
        }
        switch (input.workload().key()) {
            case RAW_EVENT -> job.setOutputKeyComparatorClass(EventKey.RawOrder.class);
            case KEY_FIELDS -> job.setKeyFieldComparatorOptions("-k2,2nr -k1,1");
            case AVRO_VISIT -> job = FrameworkKeys.withAvroKeys(job);
            default -> {} // the key's class has its order
        }
        return job;
    }

    @Override
    public void sort() throws IOException, ClassNotFoundException, InterruptedException {
        collector.init(context);
        for (Records.Cursor record = input.cursor(); record.next(); ) {
            emit(input.bytes(), record);
        }
        collector.flush();
        collector.close();
    }

    /** A method of its own, as {@code map} is, so that the JIT compiles it apart from the long loop. */
    private void emit(byte[] bytes, Records.Cursor record) throws IOException, InterruptedException {
        key.filler().fill(bytes, record.keyOffset(), record.keyLength());
        value.filler().fill(bytes, record.valueOffset(), record.valueLength());
        collector.collect(key.object(), value.object(), record.partition());
    }

    @Override
    public long spills() throws ReflectiveOperationException {
        if (collector instanceof MapTask.MapOutputBuffer) { // it has no counter for them
            Field spills = MapTask.MapOutputBuffer.class.getDeclaredField("numSpills");
            spills.setAccessible(true);
            return spills.getInt(collector);
        }
        return context.getReporter().getCounter("Ringsort", "SPILLS").getValue();
    }

    @Override
    public void verify() throws IOException {
        OutputCheck check = new OutputCheck(input);
        task.readOutputInto(check);
        check.finish();
    }
}
