package io.ringsort.table.internal.columns;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one parser line after line. A parser for each line would copy its table of names whenever it met a new one. An instance
 * belongs to one thread, and is of no use after a failure.
 */
final class JsonLineParser {
    static final int MAX_DEPTH = 1000;

    /** A parser remembers the names that it has read, so it is replaced after this much. */
    private static final int BYTES_PER_PARSER = 4 << 20;

    static final JsonFactory PARSERS = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNestingDepth(MAX_DEPTH)
                    .build())
            .build();

    private final Feed feed = new Feed();
    private final ByteSink unparsed = new ByteSink();
    private @Nullable JsonParser parser;
    private long bytesParsed;

    /** Returns a parser at the first token of {@code line}. It throws {@link EOFException} if it needs more than the line. */
    JsonParser start(Text line) throws IOException {
        feed.bytes = line.array();
        feed.position = line.offset();
        feed.end = line.offset() + line.length();
        if (parser == null || bytesParsed > BYTES_PER_PARSER) {
            parser = PARSERS.createParser(feed);
            bytesParsed = 0;
        }
        bytesParsed += line.length();
        parser.nextToken();
        return parser;
    }

    /** Returns whether only blanks follow the value that {@code atItsEnd} has read. */
    boolean finish(JsonParser atItsEnd) throws IOException {
        atItsEnd.finishToken();
        unparsed.setLength(0);
        atItsEnd.releaseBuffered(unparsed);
        return isBlank(unparsed.array(), 0, unparsed.length()) && isBlank(feed.bytes, feed.position, feed.end);
    }

    private static boolean isBlank(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] != '\n' && bytes[at] != ' ' && bytes[at] != '\t' && bytes[at] != '\r') {
                return false;
            }
        }
        return true;
    }

    /** The line, and then a line feed, without which a number would have no end. */
    private static final class Feed extends InputStream {
        byte[] bytes = {};
        int position;
        int end;

        @Override
        public int read() throws EOFException {
            if (position > end) {
                throw new EOFException();
            }
            return position++ < end ? bytes[position - 1] & 0xff : '\n';
        }

        @Override
        public int read(byte[] target, int offset, int length) throws EOFException {
            int count = Math.min(length, end - position);
            if (count <= 0) {
                target[offset] = (byte) read();
                return 1;
            }
            System.arraycopy(bytes, position, target, offset, count);
            position += count;
            return count;
        }
    }
}
