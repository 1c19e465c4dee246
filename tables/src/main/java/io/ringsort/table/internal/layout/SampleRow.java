package io.ringsort.table.internal.layout;

import io.ringsort.table.internal.rows.Header;
import java.util.List;

/**
 * One of the first rows of a file, read under one separator. Some cell of it is not empty.
 *
 * @param start its offset
 * @param end the offset after its line end
 * @param line the number of its first line
 * @param nextLine the number of the line after it
 * @param quotes how well its quotes fit that separator
 */
record SampleRow(List<String> cells, int start, int end, long line, long nextLine, Quotes quotes) {
    enum Quotes {
        SOUND,
        /** A cell that is not quoted has one. */
        STRAY,
        /** They do not match, so the cells are those of its first line, read without them. */
        BROKEN
    }

    int width() {
        return cells.size();
    }

    String cell(int column) {
        return column < width() ? cells.get(column) : "";
    }

    /** Returns the number of cells that are not empty. Pandas leaves the first name of a header out, which counts too. */
    int filled() {
        int filled = 0;
        for (String cell : cells) {
            filled += cell.isEmpty() ? 0 : 1;
        }
        return cells.get(0).isEmpty() && filled == width() - 1 ? width() : filled;
    }

    /** Returns the number of cells up to the last that is not empty. */
    int reach() {
        int reach = width();
        while (cells.get(reach - 1).isEmpty()) {
            reach--;
        }
        return reach;
    }

    /** A header or a row may start with {@code #} too, but not like this. */
    boolean isComment() {
        String first = cells.get(0);
        return first.startsWith("# ")
                || first.startsWith("##")
                || (width() == 1 && first.startsWith("#"))
                || (width() <= 2 && first.startsWith("sep=") && line == 1);
    }

    /** Returns whether it has a number or a date, as rows mostly do and headers seldom. */
    boolean hasFigure() {
        for (String cell : cells) {
            if (isFigure(cell)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether {@code cell} has digits and no letters, but for those of an exponent or an ISO time. */
    static boolean isFigure(String cell) {
        boolean digits = false;
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (Character.isLetter(c) && !(digits && "eETZ".indexOf(c) >= 0)) {
                return false;
            }
            digits |= Character.isDigit(c);
        }
        return digits;
    }

    boolean has(KeyColumn key) {
        return quotes != Quotes.BROKEN
                && !Header.columnsNamed(key.name(), cells).isEmpty();
    }

    boolean hasAll(List<KeyColumn> keys) {
        for (KeyColumn key : keys) {
            if (!has(key)) {
                return false;
            }
        }
        return true;
    }

    /** Returns it for a message. */
    @Override
    public String toString() {
        return "line " + line + " (" + Header.show(cells) + ")";
    }
}
