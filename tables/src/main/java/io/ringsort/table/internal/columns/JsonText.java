package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.rows.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Takes apart, compares and writes JSON. What it is given has been parsed before, and so is valid. */
public final class JsonText {
    /** A name, and its value as that was written. */
    public record Member(String name, Text value) {}

    private static final Pattern HALF_A_PAIR = Pattern.compile("\\p{Cs}");
    private static final Words WORDS = new Words("", null);

    private JsonText() {}

    /** Returns the line without its blanks, and refuses one that is no object. */
    public static Text objectOf(Row row) {
        Text line = row.value(0);
        if (line.array()[line.offset()] != '{') {
            throw row.error("the line is not a JSON object, and so has no members");
        }
        return line;
    }

    /** Returns the top-level members of an object, as views of its bytes. */
    public static List<Member> members(Text object) {
        List<Member> members = new ArrayList<>();
        try (JsonParser parser = open(object)) {
            for (String name; (name = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                int start = (int) parser.currentTokenLocation().getByteOffset();
                parser.skipChildren().finishToken();
                int end = (int) parser.currentLocation().getByteOffset();
                members.add(new Member(name, new Text().wrap(object.array(), object.offset() + start, end - start)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return members;
    }

    private static JsonParser open(Text json) throws IOException {
        JsonParser parser = JsonLineParser.PARSERS.createParser(json.array(), json.offset(), json.length());
        parser.nextToken();
        return parser;
    }

    /** Returns what a string stands for, or any other value as it was written. */
    public static String textOf(Text json) {
        try (JsonParser parser = open(json)) {
            return parser.currentToken() == JsonToken.VALUE_STRING ? parser.getText() : json.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a sort key that all spellings of a value share, whatever their blanks, escapes and order of members. */
    public static byte[] keyOf(Text json) {
        try (JsonParser parser = open(json)) {
            return keyOf(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first byte tells the kind of value, and the last is 0, so no key is a prefix of another. */
    private static byte[] keyOf(JsonParser parser) throws IOException {
        ByteSink key = new ByteSink();
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, byte[]> members = new TreeMap<>();
            for (String name; (name = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                members.put(name, keyOf(parser));
            }
            key.write('{');
            members.forEach((name, value) -> {
                WORDS.appendJsonString(name, key);
                key.write(value);
            });
        } else if (token == JsonToken.START_ARRAY) {
            key.write('[');
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                key.write(keyOf(parser));
            }
        } else if (token == JsonToken.VALUE_STRING) {
            WORDS.appendJsonString(parser.getText(), key);
        } else if (!token.isNumeric() || !WORDS.appendJsonNumber(parser.getText(), key)) {
            key.setLength(0);
            key.write(parser.getText().getBytes(UTF_8));
        }
        key.write(0);
        return Arrays.copyOf(key.array(), key.length());
    }

    /** Appends {@code value} in quotes. Half a surrogate pair, which UTF-8 cannot hold, is escaped. */
    public static void appendString(String value, ByteSink out) {
        String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(value));
        if (escaped.chars().anyMatch(c -> Character.isSurrogate((char) c))) {
            escaped = HALF_A_PAIR
                    .matcher(escaped)
                    .replaceAll(
                            half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
        }
        out.write('"');
        out.write(escaped.getBytes(UTF_8));
        out.write('"');
    }

    /** Returns what stands before a member's value: its name in quotes, and a colon. */
    public static byte[] label(String name) {
        ByteSink label = new ByteSink();
        appendString(name, label);
        label.write(':');
        return Arrays.copyOf(label.array(), label.length());
    }
}
