package io.ringsort.cli.sort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.Input;
import io.ringsort.cli.files.Output;
import io.ringsort.cli.table.Top;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What stays on top of the output: the lines above each input's header, where they differ, and then the header once. */
final class Heading {
    private record Seen(Input input, Top top) {}

    private final List<Input> inputs;

    // Guarded by this. A merge opens its inputs in any order.
    private final Map<String, Top> tops = new HashMap<>();
    private @Nullable Seen first;
    private boolean written;

    Heading(List<Input> inputs) {
        this.inputs = inputs;
    }

    /** Refuses a header that is not the other inputs'. Its rows would be misread, or it may be a row itself. */
    synchronized void add(Input input, Top top) {
        tops.putIfAbsent(input.name(), top);
        if (top.header().isEmpty()) {
            return;
        }
        if (first == null) {
            first = new Seen(input, top);
        } else if (!top.meaning().equalsIgnoreCase(first.top().meaning())) {
            throw new CommandException("the headers differ, so the rows cannot go under one: " + first.input()
                    + " has '" + first.top().meaning() + "', and " + input + " has '" + top.meaning() + "'");
        }
    }

    synchronized void writeOnce(Output output) {
        if (written || tops.isEmpty()) {
            return;
        }
        written = true;
        String mark = null;
        Set<String> above = new LinkedHashSet<>();
        String header = "";
        for (Input input : inputs) {
            Top top = tops.get(input.name());
            if (top != null) {
                mark = mark == null ? top.byteOrderMark() : mark;
                above.add(top.above());
                header = header.isEmpty() ? top.header() : header;
            }
        }
        byte[] bytes = (mark + String.join("", above) + header).getBytes(ISO_8859_1);
        output.write(bytes, bytes.length);
    }
}
