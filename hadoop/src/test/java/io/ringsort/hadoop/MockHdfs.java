package io.ringsort.hadoop;

import java.io.IOException;
import java.net.URI;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Local files under HDFS's scheme, for the runs on Hadoops that have no test cluster. It notes the flags of each new file. */
public final class MockHdfs extends RawLocalFileSystem {
    static final Map<String, Set<CreateFlag>> FLAGS = new ConcurrentHashMap<>();

    static void mount(Configuration conf) {
        conf.set("fs.hdfs.impl", MockHdfs.class.getName());
        conf.setBoolean("fs.hdfs.impl.disable.cache", true);
    }

    @Override
    public URI getUri() {
        return URI.create("hdfs:///");
    }

    @Override
    public boolean hasPathCapability(Path path, String capability) {
        return false;
    }

    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            EnumSet<CreateFlag> flags,
            int bufferBytes,
            short copies,
            long blockBytes,
            Progressable progress)
            throws IOException {
        FLAGS.put(path.getName(), flags);
        return super.create(path, permission, flags, bufferBytes, copies, blockBytes, progress);
    }
}
