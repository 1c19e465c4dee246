package io.ringsort.hadoop.internal.yarn;

import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_DEFAULT;
import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_KEY;

import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.mapreduce.internal.store.FileVersion;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** HDFS, or any other of Hadoop's file systems that a path's scheme names. Paths keep the spelling that the job gave. */
public final class HadoopFileStore implements FileStore, Compressions.Source, FileVersion.Source {
    /** Hadoop 2 has none. */
    private static final boolean HAS_PATH_CAPABILITIES = Arrays.stream(FileSystem.class.getMethods())
            .anyMatch(method -> method.getName().equals("hasPathCapability"));

    private final JobConf job;
    private final Path workingDirectory;
    private final Set<FileSystem> used = ConcurrentHashMap.newKeySet();
    private @Nullable CompressionCodecFactory codecs;

    /** The first store of a job records the working directory in {@code job}, so that every task has the same one. */
    public HadoopFileStore(JobConf job) {
        this.job = job;
        workingDirectory = job.getWorkingDirectory();
    }

    @Override
    public synchronized @Nullable Compression compressionFor(String suffix) {
        if (codecs == null) {
            codecs = new CompressionCodecFactory(job);
        }
        CompressionCodec codec = codecs.getCodec(new Path("file" + suffix.replace(':', '_')));
        return codec == null ? null : new HadoopCompression(codec);
    }

    public JobConf conf() {
        return job;
    }

    public Path resolve(String path) {
        return new Path(workingDirectory, new Path(path));
    }

    /** Returns the root of each file system that has been used, for the tasks to get tokens for. */
    Path[] roots() {
        return used.stream().map(files -> files.makeQualified(new Path("/"))).toArray(Path[]::new);
    }

    private FileSystem systemOf(String path) throws IOException {
        FileSystem files = resolve(path).getFileSystem(job);
        used.add(files);
        return files;
    }

    @Override
    public Optional<Entry> find(String path) throws IOException {
        try {
            return Optional.of(entry(path, systemOf(path).getFileStatus(resolve(path))));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    @Override
    public List<Entry> list(String directory) throws IOException {
        String prefix = directory.endsWith("/") ? directory : directory + "/";
        List<Entry> entries = new ArrayList<>();
        for (FileStatus child : systemOf(directory).listStatus(resolve(directory))) {
            entries.add(entry(prefix + child.getPath().getName(), child));
        }
        return entries;
    }

    /**
     * HDFS numbers its files, and only appends to them. A mounted file's number may differ from machine to machine. An
     * object in a store cannot grow, so any later one is another.
     */
    @Override
    public FileVersion.Status status(String file) throws IOException {
        try {
            Path path = unmounted(file);
            FileSystem files = path.getFileSystem(job);
            FileStatus status = files.getFileStatus(path);
            boolean byContents = isLocal(files) || !HAS_PATH_CAPABILITIES;
            return new FileVersion.Status(
                    status.getLen(),
                    status.getModificationTime(),
                    byContents ? "" : identity(files, status),
                    byContents);
        } catch (FileNotFoundException e) {
            throw (IOException) new NoSuchFileException(file).initCause(e);
        }
    }

    private static String identity(FileSystem files, FileStatus status) throws IOException {
        return files.hasPathCapability(status.getPath(), CommonPathCapabilities.FS_PATHHANDLES)
                ? HexFormat.of()
                        .formatHex(files.getPathHandle(status, Options.HandleOpt.reference())
                                .toByteArray())
                : status.getModificationTime() + " " + status.getLen();
    }

    private static boolean isLocal(FileSystem files) {
        return "file".equals(files.getUri().getScheme());
    }

    /** Looks through ViewFS, which passes on neither a file's number nor the flags of a new one. */
    private Path unmounted(String file) throws IOException {
        FileSystem files = systemOf(file);
        Path path = resolve(file);
        return files instanceof ViewFileSystem ? new Path(files.resolvePath(path.getParent()), path.getName()) : path;
    }

    private static Entry entry(String path, FileStatus status) {
        return new Entry(path, status.isDirectory(), status.getLen());
    }

    @Override
    public InputStream open(String file, long offset) throws IOException {
        FSDataInputStream in = systemOf(file).open(resolve(file));
        try {
            in.seek(offset);
            return in;
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    /**
     * Has HDFS put each block on disk as it ends. It makes no checksum file beside a local one, since {@link #rename} would
     * leave it behind.
     */
    @Override
    public OutputStream create(String file) throws IOException {
        Path path = unmounted(file);
        FileSystem files = path.getFileSystem(job);
        if (files instanceof ChecksumFileSystem local) {
            return local.getRawFileSystem().create(path, false);
        }
        if (!"hdfs".equals(files.getUri().getScheme())) {
            return files.create(path, false);
        }
        return files.create(
                path,
                FsPermission.getFileDefault(), // its client applies the umask
                EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK),
                job.getInt(IO_FILE_BUFFER_SIZE_KEY, IO_FILE_BUFFER_SIZE_DEFAULT),
                files.getDefaultReplication(path),
                files.getDefaultBlockSize(path),
                null);
    }

    /** HDFS journals a name before it answers, and an object store has an object for good once it is closed. */
    @Override
    public void sync(String path) throws IOException {
        if (isLocal(systemOf(path))) {
            FileStore.local().sync(resolve(path).toUri().getPath());
        }
    }

    @Override
    public void createDirectories(String directory) throws IOException {
        if (!systemOf(directory).mkdirs(resolve(directory))) {
            throw new IOException("cannot create the directory " + directory);
        }
    }

    /**
     * The plain rename would move a directory into a target that exists, such as another job's output. The one that refuses is
     * protected, and Hadoop 2 has no {@code FileUtil.rename} to reach it by.
     */
    @Override
    public void rename(String from, String to) throws IOException {
        try {
            Method rename =
                    FileSystem.class.getDeclaredMethod("rename", Path.class, Path.class, Options.Rename[].class);
            rename.setAccessible(true);
            rename.invoke(systemOf(from), resolve(from), resolve(to), new Options.Rename[] {Options.Rename.NONE});
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof IOException failure
                    ? failure
                    : new IOException("cannot rename " + from + ": " + Objects.requireNonNullElse(e.getCause(), e), e);
        }
    }

    @Override
    public void delete(String path) throws IOException {
        if (!systemOf(path).delete(resolve(path), true) && find(path).isPresent()) {
            throw new IOException("cannot delete " + path);
        }
    }

    /** Returns as many hosts as a block has copies: those that hold the most of the range. */
    @Override
    public List<String> hosts(String file, long start, long length) throws IOException {
        Map<String, Long> bytes = new LinkedHashMap<>();
        int copies = 0;
        for (BlockLocation block : systemOf(file).getFileBlockLocations(resolve(file), start, length)) {
            long held = Math.min(start + length, block.getOffset() + block.getLength())
                    - Math.max(start, block.getOffset());
            copies = Math.max(copies, block.getHosts().length);
            for (String host : block.getHosts()) {
                bytes.merge(host, held, Long::sum);
            }
        }
        return bytes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(copies)
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public long blockSize(String file) throws IOException {
        return systemOf(file).getFileStatus(resolve(file)).getBlockSize();
    }
}
