package io.ringsort.table.internal.layout;

import io.ringsort.table.TableException;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.rows.MissingWords;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds where a table starts, and whether with a header, when the keys are only positions. */
final class HeaderByShape {
    private final Sample sample;
    private final TableFormat format;
    private final String file;

    HeaderByShape(Sample sample, TableFormat format, String file) {
        this.sample = sample;
        this.format = format;
        this.file = file;
    }

    /** Returns the table's first line, be that its header or a row. */
    SampleRow firstLine() {
        int reach = sample.usualReach();
        if (format.skip() != null || reach <= 1) {
            return sample.rows().get(0);
        }
        SampleRow full = null;
        for (SampleRow row : sample.withoutComments()) {
            full = full == null && row.reach() >= reach ? row : full;
        }
        if (full == null) {
            return sample.rows().get(0);
        }
        SampleRow doubtful = null;
        for (SampleRow row : sample.above(full).rows()) {
            boolean note = row.isComment() && (row.width() != full.width() || isExcelHint(row));
            doubtful = doubtful == null && !note ? row : doubtful;
        }
        return doubtful == null ? full : choose(doubtful, full);
    }

    private static boolean isExcelHint(SampleRow row) {
        return row.cell(0).startsWith("sep=");
    }

    /** Decides whether a short line on top is part of the table, or a title above the first full one. */
    private SampleRow choose(SampleRow shorter, SampleRow full) {
        boolean asWide = shorter.width() >= full.reach();
        if (Boolean.FALSE.equals(format.hasHeader())) {
            if (!shorter.isComment() && (shorter.filled() > 1 || shorter.hasFigure())) {
                return shorter;
            }
            throw new TableException(file + ": " + shorter + " may be a row, or a title: give --skip "
                    + (shorter.line() - 1) + " for the first, or --skip " + (full.line() - 1) + " for the second");
        }
        if (!full.hasFigure() && sample.below(full).hasFigure() && !startsWithFigure(shorter)) {
            return full;
        }
        if (format.hasHeader() == null && !shorter.isComment() && (shorter.filled() > 1 || shorter.hasFigure())) {
            return shorter;
        }
        List<SampleRow> between = sample.above(full).below(shorter).rows();
        if (asWide && between.isEmpty() && full.hasFigure() && (shorter.filled() > 1 || shorter.isComment())) {
            return shorter;
        }
        if (!asWide && between.isEmpty() && shorter.filled() == 1 && !full.hasFigure() && format.hasHeader() != null) {
            return full;
        }
        throw new TableException(file + ": " + shorter + " may start the table, or be a title above " + full
                + ": give --skip " + (shorter.line() - 1) + " for the first, or --skip " + (full.line() - 1)
                + " for the second");
    }

    private static boolean startsWithFigure(SampleRow row) {
        return SampleRow.isFigure(row.cell(0));
    }

    /** Returns whether the table's first line is a header, and asks if nothing shows that. */
    boolean isHeader(SampleRow first) {
        Boolean known = format.hasHeader();
        if (known == null && format.syntax() == Syntax.FIELDS) {
            known = hasNameOverFigures(first) ? null : false;
        } else if (known == null && format.keys().isEmpty()) {
            known = hasNameOverFigures(first) || hasOnlyNames(first) ? true : null;
        } else if (known == null) {
            known = fromTypedCells(first);
        }
        if (known == null) {
            throw new TableException(file + ": " + first + " may be a header or a row: give --header or --no-header");
        }
        return known;
    }

    private boolean hasNameOverFigures(SampleRow first) {
        for (int column = 0; column < first.width() && !first.hasFigure(); column++) {
            String cell = first.cell(column);
            if (!cell.isEmpty()
                    && !MissingWords.contains(cell)
                    && sample.below(first).figuresIn(column) > 0) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether each cell of a line could be a name. An index column, as pandas writes it, has none. */
    private boolean hasOnlyNames(SampleRow first) {
        Sample below = sample.below(first);
        for (int column = 0; column < first.width(); column++) {
            String cell = first.cell(column);
            if (cell.isEmpty()
                    ? column > 0 && below.figuresIn(column) > 0
                    : !isName(cell) || looksLikeValue(cell, column, below)) {
                return false;
            }
        }
        return !first.hasFigure();
    }

    /** Among figures, a word that comes again is more likely the header of another file. */
    private static boolean looksLikeValue(String cell, int column, Sample below) {
        return MissingWords.contains(cell)
                || cell.contains("@")
                || cell.contains("://")
                || (!below.hasFigure()
                        && below.rows().stream()
                                .anyMatch(row -> row.cell(column).equals(cell)));
    }

    private @Nullable Boolean fromTypedCells(SampleRow first) {
        boolean header = false;
        boolean row = false;
        for (KeyColumn key : format.keys()) {
            int column = TableFormat.position(key);
            String cell = first.cell(column);
            if (!key.isTyped() || cell.isEmpty() || MissingWords.contains(cell)) {
                continue;
            }
            if (SampleRow.isFigure(cell) || key.accepts(cell)) {
                row |= !mayBeLabel(first, column);
            } else {
                header |= !first.hasFigure() && isName(cell);
            }
        }
        return header == row ? null : header;
    }

    /** {@code q1} is a name. {@code about 5} and {@code Q3 2024} may be values that are not of their type. */
    private static boolean isName(String cell) {
        return Character.isLetter(cell.charAt(0)) && !cell.matches("(?s).*[^\\p{L}\\d_]\\d.*");
    }

    /** A header may have years for names, or the numbers that pandas gives after an empty name. */
    private boolean mayBeLabel(SampleRow first, int column) {
        List<SampleRow> below = sample.below(first).rows();
        if (below.isEmpty()) {
            return false;
        }
        SampleRow second = below.get(0);
        return (first.cell(0).isEmpty() && !second.cell(0).isEmpty())
                || (isYear(first.cell(column)) && !isYear(second.cell(column)));
    }

    private static boolean isYear(String cell) {
        return cell.length() == 4 && (cell.startsWith("19") || cell.startsWith("20")) && cell.matches("\\d+");
    }
}
