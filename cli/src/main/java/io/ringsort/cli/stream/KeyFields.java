package io.ringsort.cli.stream;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.cli.flags.KeySpec;
import io.ringsort.cli.flags.Verb;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.PrefixFree;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.table.internal.keys.Comparison;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The parts of a key that the options of Hadoop's key-field comparator or partitioner pick. A sort key has one of these for each
 * {@code -k}, inverted if that has {@code r}, and then the whole key:
 *
 * <pre>
 * | MISSING |                       the key ends before the part starts
 * | BACKWARDS | its length: 4 |     a text that ends before it starts, which Hadoop orders by how far
 * | PRESENT | as sort writes it |
 * </pre>
 *
 * The whole key breaks ties so that equal keys are neighbours, which is how a program finds its groups.
 */
final class KeyFields {
    private static final int MISSING = 0;
    private static final int BACKWARDS = 1;
    private static final int PRESENT = 2;

    private static final Set<Flag> OPTIONS = Set.of(Flag.KEY, Flag.NUMERIC, Flag.REVERSE);

    private record Part(KeySpec spec, Comparison comparison, boolean numeric, boolean reversed) {
        Part(KeySpec spec) {
            this(spec, new Comparison(spec.letters(), () -> 0), spec.letters().contains("n"), spec.reversed());
        }
    }

    private final Part[] parts;
    private final Separator separator;

    /** @throws CommandException if the options are not those that Hadoop shares with {@code sort} */
    KeyFields(String options, Separator separator) {
        Flags flags = Flags.parse(Verb.SORT, List.of(options.strip().split("\\s+")));
        KeySpec global = KeySpec.wholeLine((flags.has(Flag.NUMERIC) ? "n" : "") + (flags.has(Flag.REVERSE) ? "r" : ""));
        List<KeySpec> keys = flags.all(Flag.KEY).stream()
                .map(key -> KeySpec.parse(key).inheriting(global))
                .toList();
        if (!flags.files().isEmpty()
                || Arrays.stream(Flag.values()).anyMatch(flag -> flags.has(flag) && !OPTIONS.contains(flag))
                || keys.stream().anyMatch(key -> !key.letters().matches("[nr]*"))) {
            throw new CommandException("'" + options + "' has more than -k, -n and -r");
        }
        parts = (keys.isEmpty() ? List.of(global) : keys)
                .stream().map(Part::new).toArray(Part[]::new);
        this.separator = separator;
    }

    /** Returns the order of {@link Codecs#TEXT} keys by these parts. */
    RawComparator order() {
        return new SortKeyOrder(KeyLayout.writtenBy(Codecs.TEXT), this::appendSortKey);
    }

    private void appendSortKey(ByteSource key, ByteSink out, boolean last) {
        int length = key.readVInt();
        int from = key.take(length);
        for (Part part : parts) {
            int start = out.length();
            appendPart(part, key.array(), from, from + length, out);
            if (part.reversed()) {
                PrefixFree.invert(out, start);
            }
        }
        int start = out.length();
        out.write(key.array(), from, length);
        if (!last) {
            PrefixFree.terminate(out, start);
        }
    }

    private void appendPart(Part part, byte[] key, int from, int to, ByteSink out) {
        int start = start(part.spec().start(), key, from, to);
        if (start == to) {
            out.write(MISSING);
            return;
        }
        int end = end(part.spec().end(), key, from, to);
        if (end < start && !part.numeric()) {
            out.write(BACKWARDS);
            out.writeInt(end - start);
        } else {
            out.write(PRESENT);
            part.comparison().append(key, start, Math.max(start, end), out);
        }
    }

    /** Returns the hash that Hadoop's partitioner gives these parts. */
    int hash(Text key) {
        byte[] bytes = key.array();
        int from = key.offset();
        int to = from + key.length();
        int hash = 0;
        for (Part part : parts) {
            int end = end(part.spec().end(), bytes, from, to);
            for (int at = start(part.spec().start(), bytes, from, to); at < end; at++) {
                hash = 31 * hash + bytes[at];
            }
        }
        return hash;
    }

    /** Returns the index of a part's first byte, or {@code to} if the key ends before it. */
    private int start(KeySpec.Position position, byte[] key, int from, int to) {
        return advance(position.field(), position.character() - 1, key, from, to);
    }

    /** Returns the index after a part's last byte. */
    private int end(KeySpec.Position position, byte[] key, int from, int to) {
        if (position.character() > 0) {
            return advance(position.field(), position.character(), key, from, to);
        }
        int end = separator.endOf(position.field(), key, from, to);
        return end == Separator.NONE ? to : end;
    }

    private int advance(int field, int count, byte[] key, int from, int to) {
        int start = separator.startOf(field, key, from, to);
        return start == Separator.NONE ? to : start + Math.min(count, to - start);
    }
}
