package io.ringsort.cli.sort;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.FileNames;
import io.ringsort.cli.flags.Abbreviations;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import io.ringsort.cli.flags.KeySpec;
import io.ringsort.cli.sort.LineOrder.Ties;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.table.internal.input.OpenInput;
import io.ringsort.table.internal.keys.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The flags that say what a line is and how lines compare. */
final class OrderOptions {
    private static final List<String> KINDS =
            List.of("general-numeric", "human-numeric", "month", "numeric", "random", "version");
    private static final List<Flag> LETTERED = List.of(
            Flag.SKIP_BLANKS,
            Flag.DICTIONARY,
            Flag.FOLD,
            Flag.GENERAL,
            Flag.HUMAN,
            Flag.PRINTABLE,
            Flag.MONTH,
            Flag.NUMERIC,
            Flag.RANDOM,
            Flag.REVERSE,
            Flag.VERSIONS);
    private static final int SEED_BYTES = 16;

    private final Flags flags;
    private @Nullable Long seed;

    OrderOptions(Flags flags) {
        this.flags = flags;
    }

    byte terminator() {
        return flags.has(Flag.ZERO_TERMINATED) ? 0 : (byte) '\n';
    }

    LineOrder lineOrder() {
        KeySpec global = KeySpec.wholeLine(letters());
        List<KeySpec> effective = new ArrayList<>();
        for (String key : flags.all(Flag.KEY)) {
            effective.add(KeySpec.parse(key).inheriting(global));
        }
        Language language = language();
        if (effective.isEmpty() && (global.transforms() || language != null)) {
            effective.add(global);
        }
        String randomSource = flags.only(Flag.RANDOM_SOURCE);
        Ties ties = flags.has(Flag.STABLE) || flags.has(Flag.UNIQUE) ? Ties.KEPT : Ties.BROKEN;
        if (flags.has(Flag.COUNT)) {
            if (ties == Ties.KEPT && !effective.isEmpty()) {
                throw new CommandException(
                        "--count needs equal lines side by side, and -s with a key keeps them apart");
            }
            ties = Ties.COUNTED;
        }
        try {
            return new LineOrder(
                    effective,
                    new Fields(separator()),
                    flags.has(Flag.REVERSE),
                    ties,
                    () -> seed(randomSource),
                    language);
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()));
        }
    }

    private @Nullable Language language() {
        String tag = flags.only(Flag.LOCALE);
        try {
            return tag == null ? null : Language.of(tag);
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()));
        }
    }

    /** Returns the letters of the flags that say how to compare, which a key without its own takes. */
    String letters() {
        StringBuilder letters = new StringBuilder();
        for (Flag flag : LETTERED) {
            if (flags.has(flag)) {
                letters.append(flag.toString().charAt(1));
            }
        }
        for (String kind : flags.all(Flag.KIND)) {
            letters.append("ghMnRV".charAt(KINDS.indexOf(Abbreviations.expand("--sort", kind, KINDS))));
        }
        return letters.toString();
    }

    /** All keys have one seed. The source may be a pipe, and so is read once. */
    private long seed(@Nullable String source) {
        if (seed == null) {
            seed = source == null ? ThreadLocalRandom.current().nextLong() : readSeed(source);
        }
        return seed;
    }

    private static long readSeed(String name) {
        ByteSink bytes = new ByteSink();
        try (OpenInput source = new OpenInput(FileNames.input(name.equals(FileNames.STANDARD) ? "./-" : name))) {
            if (!source.append(bytes, SEED_BYTES)) {
                throw new CommandException("the random source " + name + " has fewer than " + SEED_BYTES + " bytes");
            }
        }
        return 31 * Bytes.getLong(bytes.array(), 0) + Bytes.getLong(bytes.array(), Long.BYTES);
    }

    int separator() {
        String separator = flags.only(Flag.SEPARATOR);
        if (separator == null) {
            return Fields.NO_SEPARATOR;
        }
        if (separator.equals("\\0")) {
            return 0;
        }
        if (separator.length() != 1 || separator.charAt(0) > Byte.MAX_VALUE) {
            throw new CommandException("-t takes one ASCII character, not '" + separator + "'"
                    + (separator.equals("\\t") ? "; a shell writes a tab as $'\\t'" : ""));
        }
        return separator.charAt(0);
    }
}
