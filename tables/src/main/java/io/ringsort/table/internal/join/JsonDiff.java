package io.ringsort.table.internal.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Encoder;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.JsonText;
import io.ringsort.table.internal.rows.Header;
import io.ringsort.table.internal.sort.RowSource;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compares objects by their top-level members, however those are spelt. A null is the same as no member.
 *
 * <pre>
 * a value   | the object | its key, for a message | length of the object: 4 |
 * </pre>
 */
final class JsonDiff implements DiffFormat {
    private static final Text NULL = Text.of("null");

    private final int keyCount;
    private final Side oldSide;
    private final Side newSide;

    JsonDiff(Sides sides) {
        keyCount = sides.left.columns().size();
        oldSide = new Side(sides.left);
        newSide = new Side(sides.right);
    }

    /** What is not compared in one table: its keys, and the values that stand for null. */
    private static final class Side {
        private final List<String> keys;
        private final Set<String> nulls;

        Side(RowSource rows) {
            keys = rows.columns().stream().map(Column::name).toList();
            nulls = Set.copyOf(rows.table().style().nulls());
        }

        Map<String, Text> comparedIn(Text value) {
            Map<String, Text> members = membersOf(value);
            keys.forEach(members::remove);
            if (!nulls.isEmpty()) {
                members.replaceAll((name, literal) -> nulls.contains(JsonText.textOf(literal)) ? NULL : literal);
            }
            return members;
        }
    }

    @Override
    public Encoder newEncoder(boolean isOld) {
        return (row, cells, out) -> {
            Text object = JsonText.objectOf(row);
            int length = object.length();
            out.write(object.array(), object.offset(), length);
            for (int i = 0; i < keyCount; i++) {
                Text key = cells.value(i).length() == 0 ? NULL : cells.value(i);
                out.write(key.array(), key.offset(), key.length());
                out.write(',');
            }
            out.writeInt(length);
        };
    }

    private static Text objectOf(Text value) {
        return new Text()
                .wrap(
                        value.array(),
                        value.offset(),
                        Bytes.getInt(value.array(), value.offset() + value.length() - Integer.BYTES));
    }

    @Override
    public boolean appendHeader(ByteSink line) {
        return false;
    }

    @Override
    public List<Text> changedColumns(Text older, Text newer) {
        Map<String, Text> before = oldSide.comparedIn(older);
        Map<String, Text> after = newSide.comparedIn(newer);
        Set<String> names = new LinkedHashSet<>(after.keySet());
        names.addAll(before.keySet());
        return names.stream()
                .filter(name -> differ(before.getOrDefault(name, NULL), after.getOrDefault(name, NULL)))
                .map(JsonDiff::literalOf)
                .toList();
    }

    private static Text literalOf(String name) {
        ByteSink literal = new ByteSink();
        JsonText.appendString(name, literal);
        return new Text().wrap(literal.array(), 0, literal.length());
    }

    private static Map<String, Text> membersOf(Text value) {
        Map<String, Text> members = new LinkedHashMap<>();
        JsonText.members(objectOf(value)).forEach(member -> members.put(member.name(), member.value()));
        return members;
    }

    private static boolean differ(Text one, Text other) {
        return !one.equals(other) && !Arrays.equals(JsonText.keyOf(one), JsonText.keyOf(other));
    }

    @Override
    public void appendRow(String change, List<Text> columns, Text value, ByteSink line) {
        line.write('{');
        line.write(JsonText.label(CHANGE));
        JsonText.appendString(change, line);
        for (int i = 0; i < columns.size(); i++) {
            line.write(',');
            if (i == 0) {
                line.write(JsonText.label(COLUMNS));
                line.write('[');
            }
            Text name = columns.get(i);
            line.write(name.array(), name.offset(), name.length());
        }
        if (!columns.isEmpty()) {
            line.write(']');
        }
        Map<String, Text> members = membersOf(value);
        Set<String> taken = new HashSet<>(members.keySet());
        members.forEach((name, literal) -> {
            line.write(',');
            line.write(JsonText.label(name.equals(CHANGE) || name.equals(COLUMNS) ? Header.claim(name, taken) : name));
            line.write(literal.array(), literal.offset(), literal.length());
        });
        line.write('}');
    }

    @Override
    public String describeKey(Text value) {
        int start = objectOf(value).length();
        return Header.show(List.of(
                new String(value.array(), value.offset() + start, value.length() - start - 1 - Integer.BYTES, UTF_8)));
    }
}
