package io.ringsort.hadoop.internal.task;

import java.util.Optional;
import java.util.function.IntSupplier;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.yarn.api.records.ResourceInformation;
import org.apache.hadoop.yarn.util.UnitsConversionUtil;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/**
 * What Hadoop has asked YARN for on behalf of a map task. A {@code resource.} property wins over the older setting.
 *
 * @param memorySetting the property that decided {@code memoryMb}
 * @param heapSetting the property that holds the JVM's flags
 */
record Container(int memoryMb, String memorySetting, String heapSetting) {
    static Container of(JobConf job) {
        if (job.getBoolean("mapreduce.task.uberized", false)) { // the task runs inside the application master
            return of(
                    job,
                    MRJobConfig.MR_AM_RESOURCE_PREFIX,
                    MRJobConfig.MR_AM_VMEM_MB,
                    () -> MRJobConfig.DEFAULT_MR_AM_VMEM_MB,
                    MRJobConfig.MR_AM_COMMAND_OPTS);
        }
        // Hadoop 2 lacks this method and never comes to it, since its defaults set the size.
        IntSupplier byHeap = () -> job.getMemoryRequired(TaskType.MAP);
        return of(
                job,
                MRJobConfig.MAP_RESOURCE_TYPE_PREFIX,
                MRJobConfig.MAP_MEMORY_MB,
                byHeap,
                MRJobConfig.MAP_JAVA_OPTS);
    }

    private static Container of(JobConf job, String prefix, String setting, IntSupplier unset, String heapSetting) {
        Optional<ResourceInformation> request = request(job, prefix, MRJobConfig.RESOURCE_TYPE_NAME_MEMORY)
                .or(() -> request(job, prefix, MRJobConfig.RESOURCE_TYPE_ALTERNATIVE_NAME_MEMORY));
        if (request.isPresent()) {
            return new Container(
                    amount(request.get(), "Mi"), prefix + request.get().getName(), heapSetting);
        }
        int memoryMb = job.getInt(setting, 0);
        return new Container(memoryMb > 0 ? memoryMb : unset.getAsInt(), setting, heapSetting);
    }

    static int virtualCores(JobConf job) {
        return request(job, MRJobConfig.MAP_RESOURCE_TYPE_PREFIX, MRJobConfig.RESOURCE_TYPE_NAME_VCORE)
                .map(cores -> amount(cores, ""))
                .orElseGet(() -> job.getInt(MRJobConfig.MAP_CPU_VCORES, MRJobConfig.DEFAULT_MAP_CPU_VCORES));
    }

    /** YARN's parser is slow to load, and most jobs have nothing for it. */
    private static Optional<ResourceInformation> request(JobConf job, String prefix, String name) {
        return job.get(prefix + name) == null
                ? Optional.empty()
                : ResourceUtils.getRequestedResourcesFromConfig(job, prefix).stream()
                        .filter(resource -> resource.getName().equals(name))
                        .findFirst();
    }

    private static int amount(ResourceInformation request, String unit) {
        String given = request.getUnits().isEmpty() ? unit : request.getUnits();
        return (int) Math.min(Integer.MAX_VALUE / 2, UnitsConversionUtil.convert(given, unit, request.getValue()));
    }
}
