package io.ringsort.table.internal.layout;

import io.ringsort.table.TableException;
import io.ringsort.table.internal.layout.SampleRow.Quotes;
import io.ringsort.table.internal.rows.Header;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header from the names that it must have. A title or a row may have them too, so the shape of the lines must
 * agree: only what is less full than the table is passed over.
 */
final class HeaderByNames {
    private final Sample sample;
    private final List<KeyColumn> names;
    private final String file;

    HeaderByNames(Sample sample, List<KeyColumn> names, String file) {
        this.sample = sample;
        this.names = names;
        this.file = file;
    }

    /** Returns the first line, which the user has said is the header. */
    SampleRow first() {
        SampleRow first = sample.rows().get(0);
        if (!first.hasAll(names)) {
            throw noSuchColumn(first, null);
        }
        return first;
    }

    SampleRow find() {
        SampleRow header = null;
        SampleRow underFullLine = null;
        for (SampleRow row : sample.rows()) {
            if (!row.hasAll(names)) {
                continue;
            }
            if (!hasOnlyTitlesAbove(row)) {
                underFullLine = underFullLine == null ? row : underFullLine;
            } else if (header == null || !row.hasFigure() || header.isComment() || header.filled() == 1) {
                header = row;
            }
        }
        if (header == null) {
            throw noSuchColumn(fullestOnTop(), underFullLine);
        }
        SampleRow rival = rivalOf(header);
        if (rival != null) {
            throw eitherOf(file, header, rival);
        }
        return header;
    }

    private boolean hasOnlyTitlesAbove(SampleRow header) {
        int tableWidth = sample.below(header).usualWidth();
        for (SampleRow above : sample.above(header).rows()) {
            boolean text = above.isComment() || (above.quotes() == Quotes.BROKEN && !header.hasFigure());
            boolean full = above.filled() >= header.filled() || (tableWidth > 0 && above.filled() >= tableWidth);
            if (!text && (full || isHeaderOf(above, header))) {
                return false;
            }
        }
        return true;
    }

    /** A line with figures, right below one that is mostly full, is more likely a row under a header that lacks some names. */
    private static boolean isHeaderOf(SampleRow above, SampleRow row) {
        return row.hasFigure()
                && above.nextLine() == row.line()
                && above.width() >= row.reach()
                && 2 * above.filled() > row.filled();
    }

    /** Returns a later line that may as well be the header. */
    private @Nullable SampleRow rivalOf(SampleRow header) {
        Sample below = sample.below(header);
        int reach = below.usualReach();
        // A spreadsheet fills a title up with separators. A header with its last names left out looks the same.
        boolean titleShaped = header.isComment() || (header.reach() < reach && header.width() >= reach);
        boolean next = true;
        for (SampleRow row : below.withoutComments()) {
            if (row.reach() < reach) {
                continue;
            }
            if (row.hasFigure() || row.cells().equals(header.cells())) {
                return null;
            }
            boolean named = header.width() > 1 && row.hasAll(names);
            if (next ? named || (titleShaped && isLikeHeader(row, header)) : named && headsFigures(row)) {
                return row;
            }
            next = false;
        }
        return null;
    }

    /** A header in a comment is common, so the line below it must show more than that it is all text. */
    private boolean isLikeHeader(SampleRow row, SampleRow above) {
        return !above.isComment() || headsFigures(row);
    }

    private boolean headsFigures(SampleRow row) {
        for (int column = 0; column < row.width(); column++) {
            if (!row.cell(column).isEmpty() && sample.below(row).figuresIn(column) > 0) {
                return true;
            }
        }
        return false;
    }

    /** Returns the line that would be the header if it had the names. */
    private SampleRow fullestOnTop() {
        int reach = sample.usualReach();
        for (SampleRow row : sample.withoutComments()) {
            if (row.reach() >= reach) {
                List<SampleRow> above = sample.above(row).rows();
                return row.hasFigure()
                                && !above.isEmpty()
                                && above.get(above.size() - 1).width() >= reach
                        ? above.get(above.size() - 1)
                        : row;
            }
        }
        return sample.rows().get(0);
    }

    private TableException noSuchColumn(SampleRow header, @Nullable SampleRow other) {
        if (header.quotes() == Quotes.BROKEN) {
            return brokenHeader(file, header);
        }
        KeyColumn missing = null;
        for (KeyColumn name : names) {
            missing = missing == null && !header.has(name) ? name : missing;
        }
        if (missing == null) {
            return eitherOf(file, sample.rows().get(0), header);
        }
        String columns = Header.show(header.cells());
        String hint = missing.suggestSpelling(header.cells());
        if (columns.indexOf('\ufffd') >= 0) {
            hint += "; it is not in UTF-8, so name its encoding, as in --encoding windows-1252";
        } else if (other != null && !(other.hasFigure() && other.line() > header.line())) {
            hint += "; if " + other + " is the header, give --skip " + (other.line() - 1);
        } else if (header.width() == 1) {
            hint += "; -t names another separator";
        }
        return new TableException(file + " has no column '" + missing.name() + "'; its columns are: " + columns + hint);
    }

    static TableException brokenHeader(String file, SampleRow header) {
        return new TableException(file + ":" + header.line() + ": the header's quotes do not match;"
                + " if quotes mean nothing in this file, give --no-quotes");
    }

    static TableException eitherOf(String file, SampleRow one, SampleRow other) {
        return new TableException("the header of " + file + " may be " + one + " or " + other + ": give --skip "
                + (one.line() - 1) + " for the first, or --skip " + (other.line() - 1) + " for the second");
    }
}
