package io.ringsort.mapreduce.internal.input;

import io.ringsort.mapreduce.JobException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Hadoop's glob syntax. The JDK's matcher will not do: it takes only names that the local file system can hold. */
final class Glob {
    private Glob() {}

    /** Multiplies out <code>{a,b}</code>, whose choices may nest and may hold slashes. */
    static List<String> expandBraces(String glob) {
        List<String> choices = new ArrayList<>();
        int open = 0;
        int choice = 0;
        int depth = 0;
        for (int at = 0; at < glob.length(); at++) {
            char c = glob.charAt(at);
            if (c == '\\') {
                at++;
            } else if (c == '{' && depth++ == 0) {
                open = at;
                choice = at + 1;
            } else if (c == ',' && depth == 1) {
                choices.add(glob.substring(choice, at));
                choice = at + 1;
            } else if (c == '}' && depth > 0 && --depth == 0) {
                choices.add(glob.substring(choice, at));
                List<String> expanded = new ArrayList<>();
                for (String chosen : choices) {
                    expanded.addAll(expandBraces(glob.substring(0, open) + chosen + glob.substring(at + 1)));
                }
                return expanded;
            }
        }
        return List.of(glob);
    }

    /** Returns the index of the first character that is special within a name, or -1. */
    static int firstWildcard(String glob) {
        for (int at = 0; at < glob.length(); at++) {
            if ("*?[\\".indexOf(glob.charAt(at)) >= 0) {
                return at;
            }
        }
        return -1;
    }

    /** Compiles the glob for one name. A bracket that is never closed stands for itself. */
    static Pattern compile(String glob) {
        StringBuilder regex = new StringBuilder();
        for (int at = 0; at < glob.length(); at++) {
            char c = glob.charAt(at);
            int close = c == '[' ? glob.indexOf(']', at + 2) : -1;
            if (c == '*') {
                regex.append(".*");
            } else if (c == '?') {
                regex.append('.');
            } else if (close >= 0) {
                boolean negated = glob.charAt(at + 1) == '!' || glob.charAt(at + 1) == '^';
                regex.append(negated ? "[^" : "[");
                for (at += negated ? 2 : 1; at < close; at++) {
                    regex.append(glob.charAt(at) == '-' ? "-" : literal(glob.charAt(at)));
                }
                regex.append(']');
            } else {
                regex.append(literal(c == '\\' && at + 1 < glob.length() ? glob.charAt(++at) : c));
            }
        }
        try {
            return Pattern.compile(regex.toString(), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new JobException("input pattern " + glob + " is malformed: " + e.getDescription(), e);
        }
    }

    private static String literal(char c) {
        return c < 128 && !Character.isLetterOrDigit(c) ? "\\" + c : String.valueOf(c);
    }
}
