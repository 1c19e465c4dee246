package io.ringsort.cli.files;

import io.ringsort.cli.exit.CommandException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** An open destination. Closing it before {@link #commit} leaves a file as it was. */
public final class Output implements AutoCloseable {
    private final String name;
    private final FileChannel channel;
    private final @Nullable Replacement replacement;

    Output(String name, FileChannel channel, @Nullable Replacement replacement) {
        this.name = name;
        this.channel = channel;
        this.replacement = replacement;
    }

    public void write(byte[] bytes, int length) {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, length); rest.hasRemaining(); ) {
                channel.write(rest);
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    public void commit() {
        try {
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
