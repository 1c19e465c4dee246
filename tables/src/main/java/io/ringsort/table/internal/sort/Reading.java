package io.ringsort.table.internal.sort;

import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.input.Decompression;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The inputs of one run, and what is learnt of them as they are read, by any thread. */
public final class Reading {
    private final List<Input> inputs = new ArrayList<>();
    private final Decompression decompression;
    private final HeaderAndFooter headerAndFooter = new HeaderAndFooter(inputs);
    private final AtomicLong bytes = new AtomicLong();
    private long totalSize;

    public Reading(List<Input> given, Decompression decompression) {
        this.decompression = decompression;
        for (Input input : given) {
            inputs.add(input);
            boolean known = totalSize != Stage.UNKNOWN && input.size().isPresent();
            totalSize = known ? totalSize + input.size().getAsLong() : Stage.UNKNOWN;
        }
    }

    public List<Input> inputs() {
        return inputs;
    }

    public Decompression decompression() {
        return decompression;
    }

    public HeaderAndFooter headerAndFooter() {
        return headerAndFooter;
    }

    public void addBytes(long count) {
        bytes.addAndGet(count);
    }

    public long bytes() {
        return bytes.get();
    }

    public Stage stage(String name) {
        return new Stage(name, bytes(), decompression.wasUsed() ? Stage.UNKNOWN : totalSize);
    }
}
