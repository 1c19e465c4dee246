package io.ringsort.table.internal.join;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.table.JoinKind;
import io.ringsort.table.internal.columns.Column;
import io.ringsort.table.internal.columns.JsonText;
import io.ringsort.table.internal.rows.Header;
import io.ringsort.table.internal.rows.Row;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins objects: the left one's members, and then the right one's but for its key. A name gains the suffix if any left row has it,
 * so that it means the same in every line. That is known only at the end, so until then the right side's names are numbers.
 *
 * <pre>
 * a left value    | the object, without its last brace |
 * a right value   | number of a name: VInt | length of its value: VInt | the value | ... |
 * </pre>
 */
final class JsonJoin implements JoinFormat {
    private static final int MAX_NAMES = 100_000;

    private final List<String> leftKeys;
    private final List<String> rightKeys;
    private final String suffix;
    private final boolean filters;
    private final Map<String, Integer> leftNames = new ConcurrentHashMap<>();
    private final Map<String, Integer> rightNames = new ConcurrentHashMap<>();
    private final ByteSource members = new ByteSource();

    // By the number of a right name.
    private byte @Nullable [][] labels;
    private final BitSet isKey = new BitSet();

    JsonJoin(Sides sides, JoinKind kind, String suffix) {
        this.suffix = suffix;
        leftKeys = sides.left.columns().stream().map(Column::name).toList();
        rightKeys = sides.right.columns().stream().map(Column::name).toList();
        filters = kind == JoinKind.SEMI || kind == JoinKind.ANTI;
    }

    @Override
    public BiConsumer<Row, ByteSink> newEncoder(boolean isLeft) {
        return isLeft ? this::appendLeft : filters ? (row, out) -> {} : this::appendRight;
    }

    private void appendLeft(Row row, ByteSink out) {
        Text object = JsonText.objectOf(row);
        if (!filters) {
            JsonText.members(object).forEach(member -> number(member.name(), leftNames, row));
        }
        Row.trim(object.wrap(object.array(), object.offset(), object.length() - 1));
        out.write(object.array(), object.offset(), object.length());
    }

    private void appendRight(Row row, ByteSink out) {
        for (JsonText.Member member : JsonText.members(JsonText.objectOf(row))) {
            out.writeVLong(number(member.name(), rightNames, row));
            out.writeText(member.value());
        }
    }

    private static int number(String name, Map<String, Integer> names, Row row) {
        Integer number = names.get(name);
        if (number != null) {
            return number;
        }
        synchronized (names) {
            if (names.size() == MAX_NAMES && !names.containsKey(name)) {
                throw row.error("the objects have more than " + MAX_NAMES
                        + " different names at their top, which is the limit of a join");
            }
            return names.merge(name, names.size(), (known, unused) -> known);
        }
    }

    @Override
    public boolean appendHeader(ByteSink line) {
        return false;
    }

    @Override
    public void appendPair(@Nullable Text left, @Nullable Text right, ByteSink line) {
        int start = line.length();
        if (left == null) {
            line.write('{');
        } else {
            line.write(left.array(), left.offset(), left.length());
        }
        if (right != null) {
            labels = labels != null ? labels : label();
            for (members.wrap(right.array(), right.offset(), right.length()); members.remaining() > 0; ) {
                int name = members.readVInt();
                int length = members.readVInt();
                int value = members.take(length);
                if (left == null || !isKey.get(name)) {
                    if (line.length() > start + 1) {
                        line.write(',');
                    }
                    line.write(labels[name]);
                    line.write(right.array(), value, length);
                }
            }
        }
        line.write('}');
    }

    /** A key is written only for a row that matches nothing, under the left side's name. */
    private byte[][] label() {
        Set<String> taken = new HashSet<>(leftKeys);
        taken.addAll(leftNames.keySet());
        taken.addAll(rightNames.keySet());
        byte[][] all = new byte[rightNames.size()][];
        new TreeMap<>(rightNames).forEach((name, number) -> {
            int key = rightKeys.indexOf(name);
            boolean shared = leftNames.containsKey(name) || leftKeys.contains(name);
            isKey.set(number, key >= 0);
            all[number] =
                    JsonText.label(key >= 0 ? leftKeys.get(key) : shared ? Header.claim(name + suffix, taken) : name);
        });
        return all;
    }
}
