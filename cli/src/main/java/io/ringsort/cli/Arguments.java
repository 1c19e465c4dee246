package io.ringsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.table.internal.files.FilePaths;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Finds the arguments whose bytes the JVM lost in decoding them. Such a name would lead to another file. */
final class Arguments {
    private Arguments() {}

    static void refuseUndecodable(String[] args) {
        for (int i = 0; i < args.length; i++) {
            if (args[i].indexOf(FilePaths.UNDECODABLE) >= 0) {
                byte[] given = asGiven(args.length - i);
                if (!Arrays.equals(given, args[i].getBytes(Charset.forName(FilePaths.encoding())))) {
                    throw new CommandException("the argument '" + (given.length > 0 ? escaped(given) : args[i])
                            + "' is not valid " + FilePaths.encoding() + ", so Java cannot use it");
                }
            }
        }
    }

    /** Returns the bytes of an argument, counted from the last, or none on a system that does not tell. */
    private static byte[] asGiven(int fromEnd) {
        try {
            String[] words =
                    Files.readString(Path.of("/proc/self/cmdline"), ISO_8859_1).split("\0", -1);
            int index = words.length - 1 - fromEnd; // the last word is ended too
            return index < 0 ? new byte[0] : words[index].getBytes(ISO_8859_1);
        } catch (IOException e) {
            return new byte[0];
        }
    }

    private static String escaped(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte b : bytes) {
            text.append(b >= ' ' ? String.valueOf((char) b) : String.format("\\x%02x", b));
        }
        return text.toString();
    }
}
