package io.ringsort.cli.sort;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.Input;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The flags that say what a line is and how lines compare. */
final class OrderOptions {
    private static final List<String> KINDS =
            List.of("general-numeric", "human-numeric", "month", "numeric", "random", "version");
    private static final int SEED_BYTES = 16;

    @Option(
            names = {"-k", "--key"},
            paramLabel = "KEY",
            converter = KeyConverter.class,
            description =
                    "Sort by FIELD[.CHAR][LETTERS][,FIELD[.CHAR][LETTERS]], counted from 1, to the line's end if no end is"
                            + " given. LETTERS are those of the flags below. Later keys break ties.")
    List<KeySpec> keys = new ArrayList<>();

    @Option(
            names = {"-t", "--field-separator"},
            paramLabel = "BYTE",
            description = "End fields at this byte (\\0 for NUL), not before a run of blanks.")
    List<String> separators = new ArrayList<>();

    @Option(
            names = {"-n", "--numeric-sort"},
            description = "Compare as decimal numbers of any length.")
    boolean numeric;

    @Option(
            names = {"-g", "--general-numeric-sort"},
            description = "Compare as floating-point numbers, such as 1e-3.")
    boolean general;

    @Option(
            names = {"-h", "--human-numeric-sort"},
            description = "Compare as sizes, such as 2K and 1.5G.")
    boolean human;

    @Option(
            names = {"-M", "--month-sort"},
            description = "Compare as months, from JAN to DEC.")
    boolean month;

    @Option(
            names = {"-V", "--version-sort"},
            description = "Compare as names with numbers in them, such as v1.10.")
    boolean version;

    @Option(
            names = {"-R", "--random-sort"},
            description = "Shuffle, keeping equal keys together.")
    boolean random;

    @Option(names = "--random-source", paramLabel = "FILE", description = "Take the shuffle's seed from FILE.")
    List<String> randomSources = new ArrayList<>();

    @Option(
            names = "--sort",
            paramLabel = "WORD",
            description = "general-numeric, human-numeric, month, numeric, random or version.")
    List<String> kinds = new ArrayList<>();

    @Option(
            names = {"-d", "--dictionary-order"},
            description = "Compare only letters, digits and blanks.")
    boolean dictionary;

    @Option(
            names = {"-i", "--ignore-nonprinting"},
            description = "Compare only printable ASCII.")
    boolean printable;

    @Option(
            names = {"-r", "--reverse"},
            description = "Reverse the order.")
    boolean reversed;

    @Option(
            names = {"-f", "--ignore-case"},
            description = "Compare a to z as A to Z.")
    boolean folded;

    @Option(
            names = {"-b", "--ignore-leading-blanks"},
            description = "Skip the blanks at the start of a field.")
    boolean skipsBlanks;

    @Option(
            names = {"-s", "--stable"},
            description = "Keep lines with equal keys in input order, instead of comparing them whole.")
    boolean stable;

    @Option(
            names = {"-u", "--unique"},
            description = "Keep the first of the lines with equal keys. With -c, refuse equal keys.")
    boolean unique;

    @Option(
            names = {"-z", "--zero-terminated"},
            description = "End lines with NUL, not newline.")
    boolean zeroTerminated;

    private @Nullable Long seed;

    byte terminator() {
        return zeroTerminated ? 0 : (byte) '\n';
    }

    LineOrder lineOrder() {
        KeySpec global = KeySpec.wholeLine(letters());
        List<KeySpec> effective = new ArrayList<>();
        for (KeySpec key : keys) {
            effective.add(key.inheriting(global));
        }
        if (keys.isEmpty() && global.transforms()) {
            effective.add(global);
        }
        if (Set.copyOf(randomSources).size() > 1) {
            throw new CommandException("--random-source is given different files: " + randomSources);
        }
        try {
            return new LineOrder(effective, new Fields(separator()), reversed, stable || unique, this::seed);
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()));
        }
    }

    private String letters() {
        boolean[] given = {
            skipsBlanks, dictionary, folded, general, human, printable, month, numeric, random, reversed, version
        };
        StringBuilder letters = new StringBuilder();
        for (int i = 0; i < given.length; i++) {
            if (given[i]) {
                letters.append(KeySpec.LETTERS.charAt(i));
            }
        }
        for (String kind : kinds) {
            letters.append("ghMnRV".charAt(KINDS.indexOf(Abbreviations.expand("--sort", kind, KINDS))));
        }
        return letters.toString();
    }

    /** All keys have one seed. The source may be a pipe, and so is read once. */
    private long seed() {
        if (seed == null) {
            seed = randomSources.isEmpty() ? ThreadLocalRandom.current().nextLong() : readSeed();
        }
        return seed;
    }

    private long readSeed() {
        ByteSink bytes = new ByteSink();
        String name = randomSources.get(0);
        try (OpenInput source = new OpenInput(Input.checked(name.equals(Input.STANDARD) ? "./-" : name))) {
            if (!source.append(bytes, SEED_BYTES)) {
                throw new CommandException("the random source " + name + " has fewer than " + SEED_BYTES + " bytes");
            }
        }
        return 31 * Bytes.getLong(bytes.array(), 0) + Bytes.getLong(bytes.array(), Long.BYTES);
    }

    private int separator() {
        if (separators.isEmpty()) {
            return Fields.NO_SEPARATOR;
        }
        if (Set.copyOf(separators).size() > 1) {
            throw new CommandException("-t is given different separators: " + separators);
        }
        String separator = separators.get(0);
        if (separator.equals("\\0")) {
            return 0;
        }
        if (separator.length() != 1 || separator.charAt(0) > Byte.MAX_VALUE) {
            throw new CommandException("-t takes one ASCII character, not '" + separator + "'"
                    + (separator.equals("\\t") ? "; a shell writes a tab as $'\\t'" : ""));
        }
        return separator.charAt(0);
    }

    static final class KeyConverter implements ITypeConverter<KeySpec> {
        @Override
        public KeySpec convert(String text) {
            return KeySpec.parse(text);
        }
    }
}
