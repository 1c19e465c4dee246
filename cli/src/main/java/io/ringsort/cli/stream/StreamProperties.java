package io.ringsort.cli.stream;

import io.ringsort.buffer.internal.config.Property;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Partitioner;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What Hadoop Streaming's properties say about keys. One that would change the result there, and cannot here, is refused. */
public final class StreamProperties {
    /** A name that starts with one of these, in any letter case, is honoured or refused. */
    private static final List<String> GUARDED = List.of(
            "stream.",
            "mapreduce.partition.",
            "mapreduce.output.fileoutputformat.compress",
            "mapred.output.compress",
            "mapred.text.key.",
            "mapred.binary.partitioner.",
            "mapreduce.job.output.group.comparator.class",
            "mapred.output.value.groupfn.class");

    private static final List<String> HADOOP_PACKAGES =
            List.of("org.apache.hadoop.mapred.lib.", "org.apache.hadoop.mapreduce.lib.partition.");

    /** Hadoop's own Snappy and LZ4 have a framing that no compression here writes. */
    private static final Map<String, String> CODEC_SUFFIXES = Map.of(
            "DefaultCodec",
            ".deflate",
            "DeflateCodec",
            ".deflate",
            "GzipCodec",
            ".gz",
            "BZip2Codec",
            ".bz2",
            "ZStandardCodec",
            ".zst");

    private static final String CODEC_PACKAGE = "org.apache.hadoop.io.compress.";

    private final Properties properties;
    private final Set<String> honoured = new HashSet<>();

    final LineProtocol mapper;
    final LineProtocol combiner;
    final LineProtocol reducer;

    /** Whether a mapper's lines start with their offset. */
    final boolean passesOffsets;

    private final @Nullable RawComparator order;
    private final @Nullable Partitioner<Text, Text> partitioner;
    private final @Nullable String outputSuffix;

    public StreamProperties(Properties properties) {
        this.properties = properties;
        mapper = protocol("map");
        reducer = protocol("reduce");
        // Hadoop reads a combiner's lines as a reducer's, and so cuts its keys short unless both counts are set.
        combiner = reducer.output().isSameAs(mapper.output())
                ? new LineProtocol(reducer.input(), reducer.output(), mapper.keyFields())
                : reducer;
        passesOffsets =
                text(Property.flag("stream.map.input.ignoreKey"), "true").equals("false");
        Separator fields = separator("mapreduce.map.output.key.field.separator", "map.output.key.field.separator");
        order = readOrder(fields);
        partitioner = readPartitioner(fields);
        outputSuffix = readOutputSuffix();
        refuseTheRest();
    }

    /** Returns the order of the keys, or null for that of their bytes. */
    public @Nullable RawComparator order() {
        return order;
    }

    /** Returns what picks a key's reducer, or null for a job's default. */
    public @Nullable Partitioner<Text, Text> partitioner() {
        return partitioner;
    }

    /** Returns the suffix of the part files' compression, or null for none. */
    public @Nullable String outputSuffix() {
        return outputSuffix;
    }

    private @Nullable String readOutputSuffix() {
        Property.Given codec = find(
                Property.text("mapreduce.output.fileoutputformat.compress.codec", "mapred.output.compression.codec"));
        find(Property.text(
                "mapreduce.output.fileoutputformat.compress.type",
                "mapred.output.compression.type")); // text has no use for it
        if (text(Property.flag("mapreduce.output.fileoutputformat.compress", "mapred.output.compress"), "false")
                .equals("false")) {
            return null;
        }
        if (codec == null) {
            return CODEC_SUFFIXES.get("DefaultCodec");
        }
        String name = codec.text().strip();
        String suffix =
                name.startsWith(CODEC_PACKAGE) ? CODEC_SUFFIXES.get(name.substring(CODEC_PACKAGE.length())) : null;
        if (suffix == null) {
            throw refusal(
                    codec,
                    "stream knows only " + new TreeSet<>(CODEC_SUFFIXES.keySet()) + " of " + CODEC_PACKAGE + "*");
        }
        return suffix;
    }

    private LineProtocol protocol(String step) {
        Property keyFields = Property.wholeNumber(1, Integer.MAX_VALUE, "stream.num." + step + ".output.key.fields");
        return new LineProtocol(
                separator("stream." + step + ".input.field.separator"),
                separator("stream." + step + ".output.field.separator"),
                Integer.parseInt(text(keyFields, "1")));
    }

    private Separator separator(String... names) {
        Property.Given given = find(Property.text(names));
        if (given != null && !given.text().matches("[^\r\n]+")) {
            throw refusal(given, "a separator has at least one character, and no line end");
        }
        return new Separator(given == null ? "\t" : given.text());
    }

    private @Nullable RawComparator readOrder(Separator fields) {
        isNamed(
                "KeyFieldBasedComparator",
                "mapreduce.job.output.key.comparator.class",
                "mapred.output.key.comparator.class");
        KeyFields keys =
                keyFields(fields, "mapreduce.partition.keycomparator.options", "mapred.text.key.comparator.options");
        return keys == null ? null : keys.order();
    }

    private @Nullable Partitioner<Text, Text> readPartitioner(Separator fields) {
        boolean named = isNamed(
                "KeyFieldBasedPartitioner",
                "mapred.partitioner.class",
                "mapreduce.job.partitioner.class",
                "mapreduce.partitioner.class");
        KeyFields options =
                keyFields(fields, "mapreduce.partition.keypartitioner.options", "mapred.text.key.partitioner.options");
        Property.Given count = find(Property.wholeNumber(1, Integer.MAX_VALUE, "num.key.fields.for.partition"));
        if (count != null && options != null) {
            throw refusal(count, "mapreduce.partition.keypartitioner.options is set too");
        }
        KeyFields keys = count == null ? options : new KeyFields("-k1," + count.text(), fields);
        if (keys != null) {
            return (key, value, reducers) -> (keys.hash(key) & Integer.MAX_VALUE) % reducers;
        }
        if (named) { // with no options it hashes the key as a Java string
            return (key, value, reducers) -> (key.toString().hashCode() & Integer.MAX_VALUE) % reducers;
        }
        return order == null ? null : Partitioner.byHashOf(Codecs.TEXT, key -> key);
    }

    /** Returns whether a property names this class of Hadoop's, and refuses any other. */
    private boolean isNamed(String simpleName, String... names) {
        Property.Given given = find(Property.text(names));
        if (given != null
                && HADOOP_PACKAGES.stream()
                        .noneMatch(start -> given.text().strip().equals(start + simpleName))) {
            throw refusal(given, "stream loads no class, and knows only " + HADOOP_PACKAGES.get(0) + simpleName);
        }
        return given != null;
    }

    private @Nullable KeyFields keyFields(Separator fields, String... names) {
        Property.Given given = find(Property.text(names));
        if (given == null || given.text().isBlank()) {
            return null;
        }
        try {
            return new KeyFields(given.text(), fields);
        } catch (CommandException e) {
            throw refusal(given, "it takes only -n, -r and -k FIELD[.CHAR][nr][,FIELD[.CHAR][nr]], counted from 1");
        }
    }

    private String text(Property property, String fallback) {
        Property.Given given = find(property);
        return given == null ? fallback : given.text();
    }

    private Property.@Nullable Given find(Property property) {
        honoured.addAll(property.names());
        return property.find(properties::getProperty);
    }

    private void refuseTheRest() {
        for (String name : new TreeSet<>(properties.stringPropertyNames())) {
            boolean guarded = GUARDED.stream().anyMatch(name.toLowerCase(Locale.ROOT)::startsWith);
            if (guarded && !honoured.contains(name)) {
                throw new CommandException(
                        name + " is refused: stream does not honour it; see 'ringsort stream --help'");
            }
        }
    }

    private static CommandException refusal(Property.Given given, String reason) {
        return new CommandException(given.name() + "=" + given.text() + " is refused: " + reason);
    }
}
