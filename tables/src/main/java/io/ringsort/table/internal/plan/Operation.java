package io.ringsort.table.internal.plan;

import static java.util.Objects.requireNonNull;

import io.ringsort.mapreduce.Compression;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.input.Compressions;
import io.ringsort.table.TableException;
import io.ringsort.table.TableResult;
import io.ringsort.table.internal.files.Destination;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;

/** The one implementation of {@link TableResult}, to which the command gives its own destinations. */
@FunctionalInterface
public interface Operation extends TableResult {
    /**
     * Returns the number of rows.
     *
     * @param parts one, but for a join that fills a directory
     */
    long writeTo(List<Destination> parts);

    @Override
    default long writeTo(Path file) {
        Destination destination = Destination.ofFile(file.toString(), file, Destination.Step::run);
        Compression compression;
        try {
            compression = Compressions.formatOf(FileStore.local(), file.toString());
        } catch (JobException e) {
            throw new TableException(
                    "cannot write " + file + ": no plug-in has the compression that its name promises");
        }
        return writeTo(List.of(compression == null ? destination : destination.compressed(compression)));
    }

    @Override
    default long writeTo(OutputStream stream) {
        OutputStream leftOpen = new FilterOutputStream(requireNonNull(stream, "stream")) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                flush();
            }
        };
        return writeTo(List.of(Destination.ofStream("the output stream", null, () -> Channels.newChannel(leftOpen))));
    }
}
