package io.ringsort.table.internal.files;

import io.ringsort.buffer.internal.files.AlignedOutput;
import io.ringsort.mapreduce.Compression;
import io.ringsort.table.TableException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import org.jspecify.annotations.Nullable;

/** An open destination. Closing it before {@link #commit} leaves a file as it was. */
public final class Output implements AutoCloseable {
    private final String name;
    private final WritableByteChannel channel;
    private final AlignedOutput buffered;
    private final @Nullable Replacement replacement;
    private final @Nullable Compression compression;

    /** Only a commit finishes it, so that what a failed run wrote to a pipe does not pass for whole. */
    private @Nullable OutputStream compressor;

    Output(
            String name,
            WritableByteChannel channel,
            @Nullable Replacement replacement,
            @Nullable Compression compression) {
        this.name = name;
        this.channel = channel;
        this.replacement = replacement;
        this.compression = compression;
        buffered = new AlignedOutput(channel, AlignedOutput.BEST_SIZE);
    }

    public void write(byte[] bytes, int length) {
        try {
            if (compression == null) {
                buffered.write(bytes, 0, length);
            } else {
                compressor(compression).write(bytes, 0, length);
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private OutputStream compressor(Compression format) throws IOException {
        if (compressor == null) {
            compressor = format.compress(new OutputStream() {
                @Override
                public void write(int b) throws IOException {
                    write(new byte[] {(byte) b}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    buffered.write(bytes, offset, length);
                }
            });
        }
        return compressor;
    }

    public void commit() {
        try {
            if (compression != null) {
                compressor(compression).close();
            }
            buffered.flush();
            if (replacement != null && replacement.replacesData() && channel instanceof FileChannel draft) {
                draft.force(true); // or a power cut could take the old content and the new
            }
            channel.close(); // where a network file system reports a full disk
            if (replacement != null) {
                replacement.commit();
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    @Override
    public void close() {
        buffered.discard();
        try (replacement) {
            channel.close();
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private TableException cannotWrite(IOException cause) {
        return new TableException("cannot write " + name, cause);
    }
}
