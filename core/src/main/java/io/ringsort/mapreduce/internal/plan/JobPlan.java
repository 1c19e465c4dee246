package io.ringsort.mapreduce.internal.plan;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.Mapper;
import io.ringsort.mapreduce.NamedOutput;
import io.ringsort.mapreduce.OutputFormat;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A job as a runner sees it. The stages that built it have checked that its types agree, so they are erased here.
 *
 * @param inputs in the order that equal keys keep
 * @param shuffle null in a map-only job
 */
public record JobPlan(
        String name,
        SortSettings settings,
        List<Input> inputs,
        @Nullable Shuffle shuffle,
        OutputFormat<Object, Object> output,
        List<NamedOutput<?, ?>> namedOutputs,
        List<CacheFile<?>> cacheFiles,
        boolean isTemporary)
        implements Job {
    private static final int SIDE_SORT_MB = 8;

    /** One input, and what maps it. */
    public record Input(InputFormat<Object, Object> format, Supplier<Mapper<Object, Object, Object, Object>> mappers) {}

    public static JobPlan of(Job job) {
        if (requireNonNull(job, "job") instanceof JobPlan plan) {
            return plan;
        }
        throw new IllegalArgumentException("a job must come from Job.reading, and " + job.getClass() + " does not");
    }

    /** Builds the chain of the {@link JobDefinition} of that name, as the submitter and every task on a cluster do. */
    public static List<Job> chain(String className, ClassLoader loader, List<String> arguments) {
        try {
            Class<?> type = Class.forName(className, true, loader);
            if (!JobDefinition.class.isAssignableFrom(type)) {
                throw new JobException(className + " does not implement " + JobDefinition.class.getName());
            }
            JobDefinition definition = (JobDefinition) type.getConstructor().newInstance();
            return jobsOf(definition, arguments);
        } catch (ClassNotFoundException e) {
            throw new JobException("there is no class " + className, e);
        } catch (InvocationTargetException e) {
            throw FailureWording.at("cannot create " + className, e.getTargetException());
        } catch (ReflectiveOperationException e) {
            throw new JobException(className + " must be public, with a public constructor that takes nothing", e);
        } catch (LinkageError e) {
            throw FailureWording.at("cannot load " + className, e);
        }
    }

    private static List<Job> jobsOf(JobDefinition definition, List<String> arguments) {
        try {
            return List.copyOf(definition.jobs(List.copyOf(arguments)));
        } catch (RuntimeException e) {
            throw FailureWording.at(definition.getClass().getName() + " cannot build its jobs from " + arguments, e);
        }
    }

    /** Returns the settings of a small sort beside the job's own, with the job's temporary directories and encryption. */
    public Settings sideSortSettings(JobContext job, int threads) {
        Properties properties = new Properties();
        for (Setting setting : List.of(Setting.TEMP_DIRS, Setting.ENCRYPT)) {
            for (String key : setting.names()) {
                job.property(key).ifPresent(value -> properties.setProperty(key, value));
            }
        }
        return Settings.resolve(settings.sortMb(SIDE_SORT_MB).threads(threads), properties);
    }

    @Override
    public Job named(String newName) {
        requireNonNull(newName, "name");
        return new JobPlan(newName, settings, inputs, shuffle, output, namedOutputs, cacheFiles, isTemporary);
    }

    @Override
    public Job settings(SortSettings sort) {
        return new JobPlan(
                name, requireNonNull(sort, "settings"), inputs, shuffle, output, namedOutputs, cacheFiles, isTemporary);
    }

    @Override
    public Job caching(CacheFile<?> file) {
        return new JobPlan(name, settings, inputs, shuffle, output, namedOutputs, plus(cacheFiles, file), isTemporary);
    }

    @Override
    public Job alsoWriting(NamedOutput<?, ?> extra) {
        for (NamedOutput<?, ?> other : namedOutputs) {
            if (other.name().equals(extra.name())) {
                throw new IllegalArgumentException("the job already has an output named " + extra.name());
            }
        }
        return new JobPlan(name, settings, inputs, shuffle, output, plus(namedOutputs, extra), cacheFiles, isTemporary);
    }

    @Override
    public Job temporary() {
        return new JobPlan(name, settings, inputs, shuffle, output, namedOutputs, cacheFiles, true);
    }

    static <T> List<T> plus(List<T> list, T last) {
        List<T> longer = new ArrayList<>(list);
        longer.add(last);
        return List.copyOf(longer);
    }
}
