package io.ringsort.table.internal.join;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.internal.HeldGroup;
import io.ringsort.table.JoinKind;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Destination;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.sort.RowEncoder;
import io.ringsort.table.internal.sort.TableSpec;
import io.ringsort.table.internal.sort.TableWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code join}. A key's right rows are held, on disk if they are many, while its left rows stream past. A key with an empty cell is
 * stored as no bytes, and matches nothing. If the output has several parts, a key starts with the number of its part.
 */
public final class Joining {
    private final Sides sides;
    private final JoinKind kind;
    private final JoinFormat format;
    private final List<Destination> parts;
    private final boolean rightInMemory;
    private final int partBytes;

    /** Set by any thread, and read once they are done. */
    private boolean hasLeftRows;

    private boolean hasRightRows;

    private boolean hasMatches;
    private @Nullable TableWriter writer;
    private int part = -1;
    private long rows;

    private Joining(Sides sides, JoinKind kind, String suffix, boolean rightInMemory, List<Destination> parts) {
        this.sides = sides;
        this.kind = kind;
        this.parts = parts;
        this.rightInMemory = rightInMemory;
        format = sides.left.table().isJson() ? new JsonJoin(sides, kind, suffix) : new CsvJoin(sides, kind, suffix);
        partBytes = parts.size() > 1 && !rightInMemory ? Integer.BYTES : 0;
    }

    /**
     * Returns the number of rows that it wrote.
     *
     * @param parts share the keys, with the header in the first. With {@code rightInMemory} there is one, or one for each left file
     */
    public static long join(
            TableSpec left,
            TableSpec right,
            JoinKind kind,
            String suffix,
            boolean rightInMemory,
            List<Destination> parts) {
        if (rightInMemory && (kind == JoinKind.FULL || left.isJson())) {
            throw new TableException((left.isJson() ? "--jsonl" : "--full") + " cannot go with --map-side");
        }
        if (rightInMemory && left.inputs().stream().anyMatch(parts.get(0)::streamsInto)) {
            throw new TableException("--map-side would read what it writes to " + parts.get(0));
        }
        try (Sides sides = new Sides("join", left, right)) {
            return new Joining(sides, kind, suffix, rightInMemory, parts).run();
        }
    }

    private long run() {
        try {
            if (rightInMemory) {
                lookUp();
            } else {
                try (HeldGroup rights = new HeldGroup(sides.left.table().settings())) {
                    sides.match(Encoder::new, parts.get(0), new Pairing(rights));
                }
            }
            moveTo(parts.size() - 1).commit();
        } finally {
            if (writer != null) {
                writer.close();
            }
        }
        if (hasLeftRows && hasRightRows && !hasMatches) {
            sides.left.table().watcher().hide();
            sides.left.table().watcher().warn("no keys matched; check the " + suspects());
        }
        return rows;
    }

    private String suspects() {
        TableSpec left = sides.left.table();
        if (left.isJson()) {
            return "columns (--on), and add :n if one side has 7 where the other has \"7\"";
        }
        return "separator (-t) and the columns (" + (left.format().syntax() == Syntax.FIELDS ? "-1, -2" : "--on") + ")";
    }

    /** Ends the parts before {@code wanted}, and returns its writer. */
    private TableWriter moveTo(int wanted) {
        while (part < wanted) {
            if (writer != null) {
                writer.commit();
                writer.close();
                writer = null;
            }
            boolean startsTable = ++part == 0 || rightInMemory;
            writer = new TableWriter(sides.run.open(parts.get(part)), sides.model(true), startsTable);
            if (startsTable && format.appendHeader(writer.line())) {
                writer.endLine();
            }
        }
        return requireNonNull(writer);
    }

    private void write(@Nullable Text left, @Nullable Text right) {
        TableWriter out = requireNonNull(writer);
        format.appendPair(left, right, out.line());
        out.endLine();
        rows++;
    }

    /** Writes a left row if the kind of join wants it alone, and returns whether it is to be paired instead. */
    private boolean settle(Text left, boolean matches) {
        hasMatches |= matches;
        if (matches ? kind == JoinKind.SEMI : keepsUnmatched(true)) {
            write(left, null);
        }
        return matches && kind != JoinKind.SEMI && kind != JoinKind.ANTI;
    }

    private boolean keepsUnmatched(boolean isLeft) {
        return kind == JoinKind.FULL || (isLeft && (kind == JoinKind.LEFT || kind == JoinKind.ANTI));
    }

    private final class Encoder implements RowEncoder {
        private final boolean isLeft;
        private final Sides.Keys keys;
        private final BiConsumer<Row, ByteSink> values;

        Encoder(boolean isLeft) {
            this.isLeft = isLeft;
            keys = sides.new Keys(isLeft);
            values = format.newEncoder(isLeft);
        }

        @Override
        public boolean writeKey(Row row, ByteSink out) {
            if (isLeft && !hasLeftRows) {
                hasLeftRows = true;
            } else if (!isLeft && !hasRightRows) {
                hasRightRows = true;
            }
            int start = out.length() + partBytes;
            if (partBytes > 0) {
                out.writeInt(0);
            }
            if (!keys.append(row, out)) {
                out.setLength(start);
                values.accept(row, out); // which refuses a malformed row, even if it is left out
                out.setLength(start);
                return keepsUnmatched(isLeft);
            }
            if (partBytes > 0) {
                Bytes.putInt(
                        out.array(),
                        start - partBytes,
                        Math.floorMod(Bytes.hash(out.array(), start, out.length() - start), parts.size()));
            }
            return true;
        }

        @Override
        public void writeValue(Row row, ByteSink out) {
            out.writeBoolean(isLeft);
            values.accept(row, out);
        }
    }

    private final class Pairing implements Sides.KeyVisitor {
        private final HeldGroup rights;
        private final Text view = new Text();
        private final Text right = new Text();
        private final Consumer<RecordView> pairWithLeft = this::pairWithLeft;
        private @Nullable Text left;
        private boolean keyIsEmpty;
        private boolean hasRights;
        private boolean hasLefts;

        Pairing(HeldGroup rights) {
            this.rights = rights;
        }

        @Override
        public void startKey(Text key) {
            moveTo(partBytes == 0 ? 0 : Bytes.getInt(key.array(), key.offset()));
            keyIsEmpty = key.length() == partBytes;
            hasRights = false;
            hasLefts = false;
        }

        @Override
        public void accept(RecordView record) {
            Text value = Sides.valueOf(record, view);
            if (Sides.isLeft(record)) {
                hasLefts = true;
                if (settle(value, hasRights)) {
                    pairAll(value);
                }
            } else if (keyIsEmpty) {
                write(null, value);
            } else {
                hasRights = true;
                if (kind != JoinKind.SEMI && kind != JoinKind.ANTI) {
                    rights.add(record);
                }
            }
        }

        private void pairAll(@Nullable Text with) {
            left = with;
            rights.forEach(pairWithLeft);
        }

        private void pairWithLeft(RecordView held) {
            write(left, Sides.valueOf(held, right));
        }

        @Override
        public void endKey() {
            if (!hasLefts && keepsUnmatched(false)) {
                pairAll(null);
            }
            rights.clear();
        }
    }

    /** Needs no sort: it finds each left row's matches on the heap. */
    private void lookUp() {
        sides.run.showWriting(parts.get(0), sides::progress);
        Map<Text, List<Text>> rights = new HashMap<>();
        forEachRow(
                false,
                (key, value) -> rights.computeIfAbsent(key.copy(), any -> new ArrayList<>(1))
                        .add(value.copy()));
        forEachRow(true, (key, value) -> {
            List<Text> matches = rights.get(key);
            if (settle(value, matches != null) && matches != null) {
                matches.forEach(match -> write(value, match));
            }
        });
    }

    private void forEachRow(boolean isLeft, BiConsumer<Text, Text> action) {
        Encoder encoder = new Encoder(isLeft);
        List<Input> files = sides.left.table().inputs();
        ByteSink record = new ByteSink();
        Text key = new Text();
        Text value = new Text();
        sides.side(isLeft).forEach(row -> {
            while (isLeft
                    && (part < 0
                            || (parts.size() > 1
                                    && !files.get(part).equals(row.table().input())))) {
                moveTo(part + 1);
            }
            record.setLength(0);
            if (encoder.writeKey(row, record)) {
                int keyLength = record.length();
                encoder.values.accept(row, record);
                action.accept(
                        key.wrap(record.array(), 0, keyLength),
                        value.wrap(record.array(), keyLength, record.length() - keyLength));
            }
        });
    }
}
