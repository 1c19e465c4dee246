package io.ringsort.cli.sort;

import io.ringsort.cli.files.Input;
import io.ringsort.cli.input.Decompression;
import io.ringsort.cli.report.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The inputs of one run, and what is learnt of them as they are read, by any thread. */
final class Reading {
    private final List<Input> inputs = new ArrayList<>();
    private final Decompression decompression;
    private final HeaderAndFooter headerAndFooter = new HeaderAndFooter(inputs);
    private final AtomicLong bytes = new AtomicLong();
    private long totalSize;

    /** Refuses an input that cannot be read. */
    Reading(List<String> names, Decompression decompression) {
        this.decompression = decompression;
        for (String name : names) {
            Input input = Input.checked(name);
            inputs.add(input);
            boolean known = totalSize != Progress.UNKNOWN && input.size().isPresent();
            totalSize = known ? totalSize + input.size().getAsLong() : Progress.UNKNOWN;
        }
    }

    List<Input> inputs() {
        return inputs;
    }

    Decompression decompression() {
        return decompression;
    }

    HeaderAndFooter headerAndFooter() {
        return headerAndFooter;
    }

    void addBytes(long count) {
        bytes.addAndGet(count);
    }

    long bytes() {
        return bytes.get();
    }

    Progress.Stage stage(String name) {
        return new Progress.Stage(name, bytes(), decompression.wasUsed() ? Progress.UNKNOWN : totalSize);
    }
}
