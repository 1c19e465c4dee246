package io.ringsort.cli.sort;

import io.ringsort.cli.exit.CommandException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The flags that say what a line is and how lines compare. */
final class OrderOptions {
    @Option(
            names = {"-k", "--key"},
            paramLabel = "KEY",
            converter = KeyConverter.class,
            description =
                    "Sort by FIELD[.CHAR][bfnr][,FIELD[.CHAR][bfnr]], counted from 1, to the line's end if no end is"
                            + " given. Later keys break ties.")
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

    byte terminator() {
        return zeroTerminated ? 0 : (byte) '\n';
    }

    LineOrder lineOrder() {
        KeySpec global = KeySpec.wholeLine(skipsBlanks, numeric, folded, reversed);
        List<KeySpec> effective = new ArrayList<>();
        for (KeySpec key : keys) {
            effective.add(key.inheriting(global));
        }
        if (keys.isEmpty() && global.transforms()) {
            effective.add(global);
        }
        return new LineOrder(effective, new Fields(separator()), reversed, stable || unique);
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
