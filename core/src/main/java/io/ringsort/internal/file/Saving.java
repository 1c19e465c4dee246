package io.ringsort.internal.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.files.AlignedOutput;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Supplier;

/** Saves a record file, which appears only when it is whole and on the disk. It is never written in place, since it may be being read. */
public final class Saving {
    private Saving() {}

    /** Refuses a place that cannot be written before it asks {@code records} for their blocks. */
    public static void save(Path file, Contents<?, ?> contents, boolean compress, Supplier<BlockSource> records) {
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            if (Files.exists(target) && !(Files.isRegularFile(target) && Files.isWritable(target))) {
                throw new IOException("it is not a regular file that may be written");
            }
            try (Draft draft = new Draft(target, requireNonNull(target.getParent()), ".ringsort-draft-")) {
                if (Files.exists(target)
                        && target.getFileSystem().supportedFileAttributeViews().contains("unix")) {
                    takeIdentity(target, draft);
                }
                try (FileChannel channel = FileChannel.open(draft.path(), CREATE, TRUNCATE_EXISTING, WRITE);
                        OutputStream out = new AlignedOutput(channel, AlignedOutput.BEST_SIZE)) {
                    SectionWriter writer = new SectionWriter(out, contents, compress);
                    BlockSource blocks = records.get();
                    for (Block block = new Block(); blocks.fill(block); ) {
                        writer.write(block);
                    }
                    writer.finish();
                    channel.force(true);
                }
                draft.rename();
            }
        } catch (IOException e) {
            throw FileFailure.of("write", file, e);
        }
    }

    /** Copying a whole file is Java's only way to carry over an access list or a security label. */
    private static void takeIdentity(Path target, Draft draft) throws IOException {
        String remedy = "; delete it first, or save under another name";
        if ((int) Files.getAttribute(target, "unix:nlink") > 1) {
            throw new IOException("it has other hard links, which would keep the old records" + remedy);
        }
        Files.copy(target, draft.path(), StandardCopyOption.COPY_ATTRIBUTES);
        if (!draft.canStandIn()) {
            throw new IOException("this user cannot give a new file its owner, group and mode" + remedy);
        }
    }
}
