package io.ringsort.codec.internal.schema;

import io.ringsort.codec.internal.types.Nulls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A codec's description, parsed. A recursive type's is a graph with cycles.
 *
 * <pre>
 * type := name | custom(class) | enum[name;...] | record(name:slot,...) | oneOf(name:slot,...)
 *       | List&lt;slot&gt; | Set&lt;slot&gt; | Array&lt;slot&gt; | Optional&lt;slot&gt; | Map&lt;slot,slot&gt;
 *       | {type} | number=type | &#64;number
 * slot := type | type? | type#
 * </pre>
 *
 * A number labels a type, for use up to the end of the innermost braces.
 */
final class Schema {
    /** A field, variant or element. */
    record Slot(Schema type, Nulls nulls) {}

    /** The word that its description starts with, or all of a custom codec's. */
    private String kind = "";

    /** Of its constants, fields or variants. */
    final List<String> names = new ArrayList<>();

    final List<Slot> slots = new ArrayList<>();

    private Schema() {}

    /** @throws IllegalArgumentException if the text is malformed */
    static Schema parse(String text) {
        Parser parser = new Parser(text);
        Schema schema = parser.type(new HashMap<>(), new Schema());
        if (parser.at < text.length()) {
            throw parser.malformed();
        }
        return schema;
    }

    String kind() {
        return kind;
    }

    /** Returns whether this could be the same type as another, before or after a change that a file survives. */
    boolean resembles(Schema other) {
        if (!kind.equals(other.kind)) {
            return false;
        }
        return names.isEmpty()
                ? IntStream.range(0, slots.size())
                        .allMatch(i -> slots.get(i).type.resembles(other.slots.get(i).type))
                : !Collections.disjoint(names, other.names);
    }

    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        /** Fills and returns {@code schema}, unless the text refers to an earlier type. */
        Schema type(Map<String, Schema> labels, Schema schema) {
            if (skip('{')) {
                Schema inner = type(new HashMap<>(), schema);
                expect('}');
                return inner;
            }
            if (skip('@')) {
                Schema earlier = labels.get(word());
                if (earlier == null) {
                    throw malformed();
                }
                return earlier;
            }
            String word = word();
            if (skip('=')) {
                labels.put(word, schema);
                return type(labels, schema);
            }
            schema.kind = word;
            if (word.equals("custom")) {
                schema.kind += upTo(')') + ")";
            } else if (skip('[')) {
                while (!skip(']')) {
                    schema.names.add(upTo(';'));
                }
            } else if (skip('(')) {
                while (!skip(')')) {
                    schema.names.add(upTo(':'));
                    schema.slots.add(slot(labels));
                }
            } else if (skip('<')) {
                while (!skip('>')) {
                    schema.slots.add(slot(labels));
                }
            }
            return schema;
        }

        private Slot slot(Map<String, Schema> labels) {
            Schema type = type(labels, new Schema());
            Nulls nulls = skip('?') ? Nulls.FLAG : skip('#') ? Nulls.FRAME : unmarked(type.kind);
            skip(',');
            return new Slot(type, nulls);
        }

        private static Nulls unmarked(String kind) {
            return switch (kind) {
                case "TEXT" -> Nulls.NEGATIVE_VINT;
                case "BYTES", "enum" -> Nulls.NEGATIVE_INT;
                default -> Nulls.REFUSED;
            };
        }

        private String word() {
            int start = at;
            while (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) {
                at++;
            }
            if (at == start) {
                throw malformed();
            }
            return text.substring(start, at);
        }

        private String upTo(char end) {
            int start = at;
            int found = text.indexOf(end, start);
            if (found < 0) {
                throw malformed();
            }
            at = found + 1;
            return text.substring(start, found);
        }

        private boolean skip(char expected) {
            boolean found = at < text.length() && text.charAt(at) == expected;
            at += found ? 1 : 0;
            return found;
        }

        private void expect(char expected) {
            if (!skip(expected)) {
                throw malformed();
            }
        }

        IllegalArgumentException malformed() {
            return new IllegalArgumentException("this release cannot read the description past character " + at);
        }
    }
}
