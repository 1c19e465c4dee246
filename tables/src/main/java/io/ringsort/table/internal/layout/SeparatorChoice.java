package io.ringsort.table.internal.layout;

import io.ringsort.table.TableException;
import io.ringsort.table.internal.layout.SampleRow.Quotes;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among the readings of a file's start under the usual separators. */
final class SeparatorChoice {
    private static final List<String> USUAL = List.of(",", ";", "\t", "|");
    private static final String EXCEL_HINT = "sep=";

    private final TableFormat format;
    private final String file;

    /** The first is under the separator that is assumed when nothing shows another. */
    private final List<Sample> samples;

    SeparatorChoice(TableFormat format, String file, List<Sample> samples) {
        this.format = format;
        this.file = file;
        this.samples = samples;
    }

    /** Returns the separators that a file may have, of which the first is the default. */
    static List<String> candidates(TableFormat format, FileStart start) {
        if (format.separator() != null) {
            return List.of(format.separator());
        }
        String first = start.text(0, EXCEL_HINT.length() + 2);
        if (first.startsWith(EXCEL_HINT) && first.matches("sep=[\t -~&&[^\"]][\r\n]")) {
            return List.of(first.substring(EXCEL_HINT.length(), EXCEL_HINT.length() + 1));
        }
        List<String> candidates = new ArrayList<>();
        candidates.add(format.syntax() == Syntax.FIELDS ? "\t" : format.decimalComma() ? ";" : ",");
        for (String separator : USUAL) {
            if (!candidates.contains(separator)) {
                candidates.add(separator);
            }
        }
        return candidates;
    }

    /** Returns the reading in which a line has all {@code names}, or else the likeliest. */
    Sample byNames(List<KeyColumn> names) {
        Sample best = null;
        Sample rival = null;
        int mostRows = -1;
        for (Sample sample : samples) {
            int rows = rowsUnderHeader(sample, names);
            if (rows > mostRows) {
                best = sample;
                rival = null;
                mostRows = rows;
            } else if (rows == mostRows && rows >= 0) {
                rival = sample;
            }
        }
        if (best != null && rival != null) {
            throw eitherOf(best, rival);
        }
        if (best != null) {
            return best;
        }
        for (SampleRow row : samples.get(0).rows()) {
            if (row.hasAll(names)) {
                return samples.get(0); // a table of one column
            }
        }
        return likeliest();
    }

    /** Returns how many rows are as wide as a line above them that has the names, or -1 if no line of several cells has. */
    private static int rowsUnderHeader(Sample sample, List<KeyColumn> names) {
        int most = -1;
        for (SampleRow row : sample.rows()) {
            if (row.width() > 1 && row.hasAll(names)) {
                most = Math.max(most, sample.below(row).countOfWidth(row.width()));
            }
        }
        return most;
    }

    /** Returns the one reading that makes a table of the lines. */
    Sample byShape() {
        Sample assumed = samples.get(0);
        Sample best = likeliest();
        if (format.syntax() == Syntax.FIELDS) {
            if (rowsSplit(assumed) == 0 && rowsSplit(best) > 0 && splitsEveryRow(best)) {
                throw new TableException(file + " has no tabs, which are the default: if its separator is "
                        + best.dialect().shownSeparator() + ", give that with -t, or else -t '\\t'");
            }
            return assumed;
        }
        Sample rival = rivalOf(best);
        if (rival != null) {
            throw eitherOf(best, rival);
        }
        if (best.dialect().equals(assumed.dialect()) || splitsEveryRow(best)) {
            return best;
        }
        if (2 * rowsSplit(best) < best.withoutComments().size()) {
            return assumed;
        }
        throw eitherOf(assumed, best);
    }

    /** Returns the reading that splits the most rows, and of those the one whose quotes fit best. */
    private Sample likeliest() {
        Sample best = samples.get(0);
        for (Sample sample : samples) {
            if (compare(sample, best) > 0) {
                best = sample;
            }
        }
        return best;
    }

    private @Nullable Sample rivalOf(Sample best) {
        for (Sample sample : samples) {
            boolean other = !sample.dialect().separator().equals(best.dialect().separator());
            if (other
                    && compare(sample, best) == 0
                    && 2 * rowsSplit(best) > best.withoutComments().size()) {
                return sample;
            }
        }
        return null;
    }

    /** By shares, since a cell of several lines is one row under one separator and more under another. */
    private int compare(Sample one, Sample other) {
        int split = Integer.compare(
                rowsSplit(one) * Math.max(1, other.withoutComments().size()),
                rowsSplit(other) * Math.max(1, one.withoutComments().size()));
        return split != 0 || rowsSplit(one) == 0 ? split : Integer.compare(badQuotes(other), badQuotes(one));
    }

    private int rowsSplit(Sample sample) {
        boolean commaIsDecimal =
                format.decimalComma() && sample.dialect().separator().equals(",");
        int rows = 0;
        for (SampleRow row : sample.withoutComments()) {
            rows += row.width() > 1 ? 1 : 0;
            for (String cell : row.cells()) {
                commaIsDecimal &= !cell.contains(","); // or the decimal ones are in quotes
            }
        }
        return commaIsDecimal ? 0 : rows;
    }

    private static int badQuotes(Sample sample) {
        int rows = 0;
        for (SampleRow row : sample.rows()) {
            rows += row.quotes() == Quotes.SOUND ? 0 : 1;
        }
        return rows;
    }

    /** Titles do not count, if they are at most half of the lines. */
    private static boolean splitsEveryRow(Sample sample) {
        List<SampleRow> rows = sample.withoutComments();
        int titles = 0;
        while (titles < rows.size() && rows.get(titles).width() == 1) {
            titles++;
        }
        for (SampleRow row : rows.subList(titles, rows.size())) {
            if (row.width() == 1) {
                return false;
            }
        }
        return 2 * titles <= rows.size();
    }

    private TableException eitherOf(Sample one, Sample other) {
        return new TableException("the separator of " + file + " may be "
                + one.dialect().shownSeparator() + " or " + other.dialect().shownSeparator() + ": name it with -t");
    }
}
