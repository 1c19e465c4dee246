package io.ringsort.table.internal.sort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.files.Output;
import io.ringsort.table.internal.input.Encodings;
import io.ringsort.table.internal.rows.Dialect;
import io.ringsort.table.internal.rows.Preamble;
import io.ringsort.table.internal.rows.TableFile;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the sorted lines between what is not sorted: the lines above each input's header where they differ, the header once, and
 * at the end the footers. The encoding and the byte order mark are those of the first input that is not empty.
 */
public final class HeaderAndFooter {
    private record Seen(Input input, Preamble preamble) {}

    private final List<Input> inputs;

    // Guarded by this. A merge opens its inputs in any order.
    private final Map<String, Preamble> preambles = new HashMap<>();
    private final Map<String, TableFile> tables = new HashMap<>();
    private @Nullable Seen firstHeader;
    private @Nullable TableFile firstTable;

    /** Known once the header has been written. */
    private @Nullable Charset encoding;

    public HeaderAndFooter(List<Input> inputs) {
        this.inputs = inputs;
    }

    /** Refuses a header that is not the other inputs'. Its rows would be misread, or it may be a row itself. */
    public synchronized void add(Input input, Preamble preamble) {
        preambles.putIfAbsent(input.name(), preamble);
        if (preamble.header().isEmpty()) {
            return;
        }
        if (firstHeader == null) {
            firstHeader = new Seen(input, preamble);
        } else if (!preamble.meaning().equalsIgnoreCase(firstHeader.preamble().meaning())) {
            throw new TableException("the headers differ, so the rows cannot go under one: " + firstHeader.input()
                    + " has '" + firstHeader.preamble().meaning() + "', and " + input + " has '" + preamble.meaning()
                    + "'");
        }
    }

    /** Refuses a table whose rows could not be told apart, or split, among those of the others. */
    public synchronized void add(TableFile table) {
        add(table.input(), table.preamble());
        tables.putIfAbsent(table.input().name(), table);
        if (table.isEmpty()) {
            return;
        }
        firstTable = firstTable == null ? table : firstTable;
        Dialect first = firstTable.dialect();
        Dialect other = table.dialect();
        if (first.lineEnd().terminator() != other.lineEnd().terminator()) {
            throw new TableException("the line ends differ: " + firstTable.input() + " has " + first.lineEnd()
                    + ", and " + table.input() + " has " + other.lineEnd());
        }
        if (!first.separator().equals(other.separator())) {
            throw new TableException("the separators differ: " + firstTable.input() + " has " + first.shownSeparator()
                    + ", and " + table.input() + " has " + other.shownSeparator() + "; -t names one for all");
        }
    }

    /** Writes whole lines, and before the first the header. */
    public synchronized void write(Output output, byte[] lines, int length) {
        if (encoding == null) {
            encoding = UTF_8;
            writeHeader(output);
        }
        Text encoded = Encodings.encode(lines, length, encoding);
        output.write(encoded.array(), encoded.length());
    }

    private void writeHeader(Output output) {
        TableFile model = null;
        Set<String> above = new LinkedHashSet<>();
        String header = "";
        for (Input input : inputs) {
            TableFile table = tables.get(input.name());
            model = model == null || (model.isEmpty() && table != null && !table.isEmpty()) ? table : model;
            Preamble preamble = preambles.getOrDefault(input.name(), Preamble.NONE);
            above.add(preamble.above());
            header = header.isEmpty() ? preamble.header() : header;
        }
        String mark = "";
        if (model != null) {
            encoding = model.dialect().encoding();
            mark = model.preamble().byteOrderMark();
        }
        writeText(output, mark + String.join("", above) + header);
    }

    /** Writes the footers, and first the header if there has been no line. */
    public synchronized void finish(Output output) {
        StringBuilder footers = new StringBuilder();
        for (Input input : inputs) {
            TableFile table = tables.get(input.name());
            if (table != null && table.footer() != null) {
                footers.append(table.footer().text());
            }
        }
        writeText(output, footers.toString());
    }

    private void writeText(Output output, String latin1) {
        byte[] bytes = latin1.getBytes(ISO_8859_1);
        write(output, bytes, bytes.length);
    }
}
