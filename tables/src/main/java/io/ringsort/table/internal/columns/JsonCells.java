package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.rows.Row;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cells of lines of JSON. Each line is parsed whole, so one that is cut short is noticed. */
public final class JsonCells implements Cells {
    private static final int MAX_LISTED = 50;

    /** The ends of the parser's messages that name its sources and its features. */
    private static final String FOR_PROGRAMMERS =
            "(?s)( \\((start marker|for \\w+ starting) at |: enable `| \\(not recognized as one).*";

    /** A place in a line that the first parts of some column's path lead to. */
    private static final class Place {
        /** By a field's name or an element's number. A name may hold dots, and so be several parts of a path. */
        final Map<String, Place> inside = new HashMap<>();

        /** The columns whose whole path leads here. */
        final List<Integer> columns = new ArrayList<>();
    }

    private final List<Column> columns;
    private final SeenColumns seen;
    private final JsonLineParser lines = new JsonLineParser();
    private final Place root = new Place();

    /** Of the current line. A null of JSON is empty, and what the line lacks is null. */
    private final @Nullable String[] values;

    private final boolean[] isNumber;
    private final boolean[] isString;
    private final ByteSink literal = new ByteSink();
    private final Text view = new Text();
    private @Nullable Row current;

    public JsonCells(List<Column> columns, SeenColumns seen) {
        this.columns = columns;
        this.seen = seen;
        values = new String[columns.size()];
        isNumber = new boolean[values.length];
        isString = new boolean[values.length];
        for (int i = 0; i < values.length; i++) {
            addPath(List.of(columns.get(i).name().split("\\.", -1))).columns.add(i);
        }
    }

    private Place addPath(List<String> parts) {
        List<Place> places = new ArrayList<>(List.of(root));
        for (int end = 1; end <= parts.size(); end++) {
            Place place = places.get(end - 1).inside.computeIfAbsent(parts.get(end - 1), name -> new Place());
            for (int start = 0; start < end; start++) {
                places.get(start).inside.put(String.join(".", parts.subList(start, end)), place);
            }
            places.add(place);
        }
        return places.get(parts.size());
    }

    @Override
    public void read(Row row) {
        current = row;
        Arrays.fill(values, null);
        try {
            JsonParser parser = lines.start(row.written(0));
            visit(parser, root, row);
            if (!lines.finish(parser)) {
                throw row.error("the line holds more than one JSON value" + notLines(row) + firstLineHint(row));
            }
        } catch (EOFException e) {
            throw row.error("the line is not one whole JSON value: it ends too soon" + notLines(row));
        } catch (StreamConstraintsException e) {
            throw row.error("the line is nested more than " + JsonLineParser.MAX_DEPTH + " deep, which is the limit");
        } catch (JsonProcessingException e) {
            throw row.error("the line is not one whole JSON value: "
                    + e.getOriginalMessage().replaceAll(FOR_PROGRAMMERS, "") + firstLineHint(row));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null) {
                seen.missed(() -> describe(row));
            } else {
                seen.found(i);
            }
        }
    }

    @Override
    public boolean appendKey(int column, ByteSink out) {
        return columns.get(column).appendJson(text(column), isNumber[column], requireNonNull(current), out);
    }

    private String text(int column) {
        return Objects.requireNonNullElse(values[column], "");
    }

    @Override
    public Text value(int column) {
        literal.setLength(0);
        if (isString[column] && values[column] != null) {
            JsonText.appendString(text(column), literal);
        } else {
            literal.write(text(column).getBytes(UTF_8));
        }
        return view.wrap(literal.array(), 0, literal.length());
    }

    @Override
    public void readNumber(int column, Decimal into) {
        columns.get(column).readJsonNumber(text(column), isNumber[column], requireNonNull(current), into);
    }

    /** Knows a document that spans lines, or is one array, by its first line. */
    private static String notLines(Row row) {
        String line = row.written(0).toString().strip();
        boolean document = line.equals("{") || line.matches("(?s)\\[\\s*(\\{.*)?") || line.endsWith("},");
        return document
                ? "; this is not JSON lines, which has one value on each line: jq -c '.[]' writes an array so,"
                        + " and jq -c . anything else"
                : "";
    }

    /** Knows a comment, or the header of a CSV file. */
    private static String firstLineHint(Row row) {
        String line = row.line() == 1 ? row.written(0).toString() : "";
        if (line.matches("(?s)\\s*[/#`].*")) {
            return "; --skip N passes over lines on top, and --footer N over those at the end";
        }
        return line.matches("[^{\\[,;\t|]+[,;\t|].*")
                ? "; if this file is CSV, convert it first, since --jsonl applies to every input"
                : "";
    }

    /** Reads the value that the parser is at. */
    private void visit(JsonParser parser, @Nullable Place place, Row row) throws IOException {
        JsonToken token = parser.currentToken();
        if (place == null || token == null) {
            parser.skipChildren();
        } else if (token.isScalarValue()) {
            for (int column : place.columns) {
                values[column] = token == JsonToken.VALUE_NULL ? "" : parser.getText();
                isNumber[column] = token.isNumeric();
                isString[column] = token == JsonToken.VALUE_STRING;
            }
        } else if (!place.columns.isEmpty()) {
            throw columns.get(place.columns.get(0))
                    .refuse(token == JsonToken.START_ARRAY ? "an array" : "an object", "one value", row);
        } else if (token == JsonToken.START_OBJECT) {
            for (String name; (name = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                visit(parser, place.inside.get(name), row);
            }
        } else {
            for (int element = 0; parser.nextToken() != JsonToken.END_ARRAY; element++) {
                visit(parser, place.inside.get(Integer.toString(element)), row);
            }
        }
    }

    /** Lists the paths of a line that has been parsed before. */
    private static String describe(Row row) {
        List<String> paths = new ArrayList<>();
        try (JsonParser parser = new JsonLineParser().start(row.written(0))) {
            while (paths.size() < MAX_LISTED && !parser.getParsingContext().inRoot()) {
                if (parser.nextToken().isScalarValue()) {
                    String pointer = parser.getParsingContext().pathAsPointer().toString();
                    paths.add(pointer.replaceFirst("^/", "")
                            .replace('/', '.')
                            .replace("~1", "/")
                            .replace("~0", "~"));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return row.place() + " has: " + String.join(", ", paths) + notLines(row);
    }
}
