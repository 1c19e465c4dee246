package io.ringsort.cli.join;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Mapper;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.Values;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.files.Input;
import io.ringsort.table.internal.files.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The two ways to join: in the reducers or, if one side fits in memory, in the mappers. An empty key matches nothing. */
public final class JoinJobs {
    public enum Kind {
        INNER,
        LEFT,
        FULL
    }

    public enum Count {
        LEFT_ROWS,
        JOINED_ROWS
    }

    /** In this order a key's records reach the reducer. */
    private enum Role {
        RIGHT,
        LEFT
    }

    private record Tagged(Text key, Role role) {}

    private final JoinSide left;
    private final JoinSide right;
    private final Kind kind;
    private final Text leftBlanks;
    private final Text rightBlanks;
    private final @Nullable JoinRow header;

    public JoinJobs(JoinSide left, JoinSide right, Kind kind) {
        this.left = left;
        this.right = right;
        this.kind = kind;
        leftBlanks = left.blanks();
        rightBlanks = right.blanks();
        header = header(left.headerColumns(), right.headerColumns());
    }

    private @Nullable JoinRow header(@Nullable JoinColumns ofLeft, @Nullable JoinColumns ofRight) {
        if (ofLeft != null && ofRight != null) {
            JoinRow start = ofLeft.header(List.of());
            return new JoinRow(
                    new Pairing().whole(start.key(), start.others()),
                    ofRight.header(ofLeft.names(true)).others());
        }
        if (left.model() != null && right.model() != null && (ofLeft != null || ofRight != null)) {
            throw new TableException("only one side has been found to have a header: give --header or --no-header");
        }
        JoinColumns only = kind == Kind.INNER ? null : ofLeft != null || kind == Kind.LEFT ? ofLeft : ofRight;
        return only == null ? null : only.header(List.of());
    }

    /**
     * Returns the job, which creates {@code directory}.
     *
     * @param stream takes the rows, in place of part files there
     */
    public Job job(boolean mapSide, @Nullable Integer reducers, String directory, @Nullable Output stream) {
        JoinOutput output =
                new JoinOutput(directory, stream, left.model() != null ? left.model() : right.model(), header, mapSide);
        if (mapSide) {
            if (stream != null) {
                left.readInOrder();
            }
            return inMappers().writing(output);
        }
        if (stream != null) {
            return inReducers().reducers(1).writing(output);
        }
        return (reducers == null ? inReducers() : inReducers().reducers(reducers)).writing(output);
    }

    private Job.Reduced<Text, Text> inReducers() {
        return Job.reading(left)
                .map(Codecs.ofRecord(Tagged.class), Codecs.ofRecord(JoinRow.class), new Tagging(Role.LEFT))
                .alsoReading(right, new Tagging(Role.RIGHT))
                .partitioner((tag, row, count) ->
                        tag.key().length() == 0 ? 0 : Math.floorMod(tag.key().hashCode(), count))
                .rawGroupingComparator(RawComparators.TEXT)
                .reduce(Pairing::new);
    }

    /** Reads the right side. */
    private Job.Mapped<Text, Text> inMappers() {
        Map<Text, List<JoinRow>> table = new HashMap<>();
        for (Input input : right.inputs()) {
            try (JoinSide.Reader rows = right.read(input.name())) {
                while (rows.next()) {
                    Text key = rows.key();
                    if (key.length() > 0) {
                        table.computeIfAbsent(key.copy(), any -> new ArrayList<>(1))
                                .add(rows.value().copy());
                    }
                }
            }
        }
        return Job.reading(left).map(Codecs.TEXT, Codecs.TEXT, () -> new LookUp(table));
    }

    private final class Tagging implements Mapper<Text, JoinRow, Tagged, JoinRow> {
        private final Role role;

        Tagging(Role role) {
            this.role = role;
        }

        @Override
        public void map(Text key, JoinRow row, MapContext<Tagged, JoinRow> out) {
            if (key.length() > 0 || kind == Kind.FULL || (kind == Kind.LEFT && role == Role.LEFT)) {
                out.emit(new Tagged(key, role), row);
            }
        }
    }

    private final class LookUp implements Mapper<Text, JoinRow, Text, Text> {
        private final Map<Text, List<JoinRow>> table;
        private final Pairing pairing = new Pairing();

        LookUp(Map<Text, List<JoinRow>> table) {
            this.table = table;
        }

        @Override
        public void map(Text key, JoinRow row, MapContext<Text, Text> out) {
            if (key.length() > 0 || kind == Kind.LEFT) {
                pairing.pair(row, table.getOrDefault(key, List.of()), out);
            }
        }
    }

    /** Writes a line as a key and a value, with nothing between them. */
    private final class Pairing implements Reducer<Tagged, JoinRow, Text, Text> {
        private final ByteSink bytes = new ByteSink();
        private final Text line = new Text();

        @Override
        public void reduce(Tagged first, Values<Tagged, JoinRow> rows, Context<Text, Text> out) {
            List<JoinRow> rightRows = new ArrayList<>();
            boolean matched = false;
            for (JoinRow row : rows) {
                Role role = rows.key().role();
                if (role == Role.LEFT) {
                    matched = true;
                    pair(row, rightRows, out);
                } else if (first.key().length() > 0) {
                    rightRows.add(row);
                } else {
                    unmatched(row, out);
                }
            }
            if (kind == Kind.FULL && !matched) {
                rightRows.forEach(row -> unmatched(row, out));
            }
        }

        void pair(JoinRow leftRow, List<JoinRow> rightRows, Context<Text, Text> out) {
            out.counter(Count.LEFT_ROWS).increment();
            out.counter(Count.JOINED_ROWS).add(rightRows.size());
            Text start = whole(leftRow.key(), leftRow.others());
            for (JoinRow rightRow : rightRows) {
                out.emit(start, rightRow.others());
            }
            if (rightRows.isEmpty() && kind != Kind.INNER) {
                out.emit(start, rightBlanks);
            }
        }

        private void unmatched(JoinRow rightRow, Context<Text, Text> out) {
            out.emit(whole(rightRow.key(), leftBlanks), rightRow.others());
        }

        Text whole(Text key, Text others) {
            bytes.setLength(0);
            bytes.write(key.array(), key.offset(), key.length());
            bytes.write(others.array(), others.offset(), others.length());
            return line.wrap(bytes.array(), 0, bytes.length());
        }
    }
}
