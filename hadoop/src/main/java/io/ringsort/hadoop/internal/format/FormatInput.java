package io.ringsort.hadoop.internal.format;

import io.ringsort.hadoop.internal.yarn.HadoopFileStore;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.TaskContext;
import io.ringsort.mapreduce.internal.input.Listing;
import io.ringsort.mapreduce.internal.plan.JobProperty;
import io.ringsort.mapreduce.internal.store.FileVersion;
import io.ringsort.mapreduce.internal.store.OutputMarks;
import io.ringsort.mapreduce.internal.task.TaskHost;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** One of Hadoop's input formats as a job's input. Each of its splits is one range. */
public final class FormatInput<K, V> implements InputFormat<K, V> {
    /** A runner has its say in these unless the user has: the sample of a total order asks for finer splits. */
    private static final Map<String, JobProperty> FROM_RUNNER = Map.of(
            FileInputFormat.SPLIT_MINSIZE, JobProperty.MIN_SPLIT_BYTES,
            FileInputFormat.SPLIT_MAXSIZE, JobProperty.MAX_SPLIT_BYTES,
            FileInputFormat.INPUT_DIR_RECURSIVE, JobProperty.RECURSIVE);

    /** Some splits give {@code Long.MAX_VALUE} for a length that they cannot tell, and a job adds lengths up. */
    private static final long MAX_ESTIMATE = 1L << 39;

    private final Supplier<? extends org.apache.hadoop.mapreduce.InputFormat<K, V>> formats;
    private final FormatSettings settings;
    private final List<Path> paths;

    public FormatInput(
            Supplier<? extends org.apache.hadoop.mapreduce.InputFormat<K, V>> formats,
            Configuration conf,
            List<String> paths) {
        this.formats = Objects.requireNonNull(formats, "formats");
        this.paths = paths.stream().map(Path::new).toList();
        settings = new FormatSettings(conf);
    }

    private HadoopFileStore configure(JobContext job) {
        JobConf conf = settings.copyFor(job.files());
        FROM_RUNNER.forEach((name, property) -> {
            String value = property.text(job, "");
            if (!value.isEmpty() && !settings.isSet(name)) {
                conf.set(name, value);
            }
        });
        HadoopFileStore store = new HadoopFileStore(conf);
        if (!paths.isEmpty()) {
            FormatSettings.setPaths(
                    conf,
                    FileInputFormat.INPUT_DIR,
                    paths.stream()
                            .map(path -> StringUtils.escapeString(
                                    store.resolve(path.toString()).toString()))
                            .collect(Collectors.joining(",")));
        }
        return store;
    }

    private org.apache.hadoop.mapreduce.InputFormat<K, V> newFormat(JobConf conf) {
        org.apache.hadoop.mapreduce.InputFormat<K, V> format = formats.get();
        ReflectionUtils.setConf(format, conf);
        return format;
    }

    @Override
    public List<Split> splits(JobContext job) {
        try {
            HadoopFileStore store = configure(job);
            JobContextImpl context = new JobContextImpl(store.conf(), new JobID("0", 0));
            Map<Path, Integer> matches = match(FileInputFormat.getInputPaths(context), store);
            List<InputSplit> theirs = new ArrayList<>(newFormat(store.conf()).getSplits(context));
            if (theirs.stream()
                    .allMatch(split ->
                            split instanceof FileSplit && filesOf(split).size() == 1)) {
                theirs.sort(Comparator.comparing(FileSplit.class::cast, inputOrder(matches)));
            }
            checkSubdirectories(matches, theirs, store);
            Map<String, FileVersion> versions = new HashMap<>();
            List<Split> splits = new ArrayList<>();
            for (InputSplit split : theirs) {
                splits.add(translate(split, versions, store));
            }
            return splits;
        } catch (IOException | InterruptedException | RuntimeException e) {
            throw FormatFailures.at(
                    "cannot list the input" + (paths.isEmpty() ? "" : " " + StringUtils.join(", ", paths)), e);
        }
    }

    /** Numbers what the paths match, and refuses a directory that is not one whole output, as the built-in inputs do. */
    private static Map<Path, Integer> match(Path[] globs, HadoopFileStore store) throws IOException {
        Map<Path, Integer> matches = new HashMap<>();
        for (Path glob : globs) {
            FileStatus[] found =
                    glob.getFileSystem(store.conf()).globStatus(glob, path -> !OutputMarks.isHidden(path.getName()));
            for (FileStatus match : found == null ? new FileStatus[0] : found) {
                matches.putIfAbsent(match.getPath(), matches.size());
                if (match.isDirectory()) {
                    checkOneOutput(match.getPath(), store);
                }
            }
        }
        return matches;
    }

    /** Returns {@code file}, or the nearest directory above it, if a path has matched that. */
    private static @Nullable Path matchOf(Path file, Map<Path, Integer> matches) {
        Path above = file;
        while (above != null && !matches.containsKey(above)) {
            above = above.getParent();
        }
        return above;
    }

    /** A format that reads recursively has also found files in directories that no path has matched. */
    private static void checkSubdirectories(Map<Path, Integer> matches, List<InputSplit> splits, HadoopFileStore store)
            throws IOException {
        Set<Path> checked = new HashSet<>(matches.keySet());
        for (InputSplit split : splits) {
            for (Path file : filesOf(split)) {
                if (!matches.containsKey(file) && matchOf(file, matches) != null) {
                    for (Path above = file.getParent(); checked.add(above); above = above.getParent()) {
                        checkOneOutput(above, store);
                    }
                }
            }
        }
    }

    private static void checkOneOutput(Path directory, HadoopFileStore store) throws IOException {
        Listing.checkOneOutput(directory.toString(), store.list(directory.toString()), store);
    }

    /** Equal keys keep this order. Hadoop takes a directory's files as its file system lists them, which may be anyhow. */
    private static Comparator<FileSplit> inputOrder(Map<Path, Integer> matches) {
        return Comparator.<FileSplit>comparingInt(
                        split -> matches.getOrDefault(matchOf(split.getPath(), matches), matches.size()))
                .thenComparing(split -> split.getPath().toString())
                .thenComparingLong(FileSplit::getStart);
    }

    private static List<Path> filesOf(InputSplit split) {
        if (split instanceof CombineFileSplit combined) {
            return List.of(combined.getPaths());
        }
        return split instanceof FileSplit part && part.getPath() != null ? List.of(part.getPath()) : List.of();
    }

    /** Takes the version of each file once. A format may also name what is no file in a split of files. */
    private static Split translate(InputSplit split, Map<String, FileVersion> versions, HadoopFileStore store)
            throws IOException, InterruptedException {
        List<String> files = filesOf(split).stream().map(Path::toString).toList();
        Map<String, FileVersion> own = new HashMap<>();
        for (String file : files) {
            if (!versions.containsKey(file)
                    && !store.find(file).map(FileStore.Entry::isDirectory).orElse(true)) {
                versions.put(file, FileVersion.of(file, store));
            }
            if (versions.containsKey(file)) {
                own.put(file, versions.get(file));
            }
        }
        Split.Range range = new Split.Range(
                files.isEmpty() ? split.toString() : files.get(0),
                split instanceof FileSplit part ? Math.max(0, part.getStart()) : 0,
                Math.max(0, Math.min(split.getLength(), own.isEmpty() ? MAX_ESTIMATE : Long.MAX_VALUE)),
                new ShippedSplit(split, own).encode(store.conf()));
        String[] hosts = split.getLocations();
        return new Split(
                List.of(range),
                hosts == null
                        ? List.of()
                        : Arrays.stream(hosts).filter(Objects::nonNull).toList());
    }

    @Override
    public RecordReader<K, V> open(Split.Range range, TaskContext task) {
        TaskHost host = TaskHost.of(task);
        HadoopFileStore store = configure(host);
        JobConf conf = store.conf();
        int number =
                task.property(MRJobConfig.TASK_PARTITION).map(Integer::valueOf).orElse(0);
        TaskAttemptID attempt = task.property(MRJobConfig.TASK_ATTEMPT_ID)
                .map(TaskAttemptID::forName)
                .orElse(new TaskAttemptID("0", 0, TaskType.MAP, number, 0));
        FormatSettings.describeTask(conf, attempt);
        try {
            ShippedSplit shipped = ShippedSplit.decode(range.details(), conf);
            var context =
                    new MapContextImpl<>(conf, attempt, null, null, null, new FormatReporter(host), shipped.split());
            return new FormatReader<>(
                    newFormat(conf).createRecordReader(shipped.split(), context),
                    context,
                    shipped,
                    range,
                    store,
                    task.counter(StandardCounter.BYTES_READ));
        } catch (IOException | InterruptedException | ClassNotFoundException | RuntimeException e) {
            throw FormatFailures.at("cannot read " + FormatReader.describe(range), e);
        }
    }
}
