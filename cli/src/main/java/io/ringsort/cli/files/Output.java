package io.ringsort.cli.files;

import io.ringsort.buffer.internal.spill.AlignedOutput;
import io.ringsort.cli.exit.CommandException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** An open destination. Closing it before {@link #commit} leaves a file as it was. */
public final class Output implements AutoCloseable {
    private final String name;
    private final FileChannel channel;
    private final AlignedOutput buffered;
    private final @Nullable Replacement replacement;

    Output(String name, FileChannel channel, @Nullable Replacement replacement) {
        this.name = name;
        this.channel = channel;
        this.replacement = replacement;
        buffered = new AlignedOutput(channel, AlignedOutput.BEST_SIZE);
    }

    public void write(byte[] bytes, int length) {
        try {
            buffered.write(bytes, 0, length);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    public void commit() {
        try {
            buffered.flush();
            if (replacement != null && replacement.replacesData()) {
                channel.force(true); // or a power cut could take the old content and the new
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

    private CommandException cannotWrite(IOException cause) {
        return new CommandException("cannot write " + name, cause);
    }
}
