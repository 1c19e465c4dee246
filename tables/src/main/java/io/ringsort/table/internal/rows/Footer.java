package io.ringsort.table.internal.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.table.internal.input.OpenInput;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Set;

/** The last lines of a file, which are no rows: a total, or a note. */
public final class Footer {
    private static final int READ_BYTES = 64 << 10;
    private static final Set<String> TOTALS = Set.of("total", "totals", "grand total", "sum");

    private final int lines;
    private final LineEnd lineEnd;
    private volatile String text = "";

    private Footer(int lines, LineEnd lineEnd) {
        this.lines = lines;
        this.lineEnd = lineEnd;
    }

    /** Makes {@code input} end before the last {@code lines} that are not blank. */
    public static Footer holdBack(OpenInput input, int lines, LineEnd lineEnd) {
        Footer footer = new Footer(lines, lineEnd);
        if (lines > 0) {
            input.filter(whole -> footer.new Rest(whole));
        }
        return footer;
    }

    /** Returns its bytes in Latin-1, with a line end, once the input has been read. */
    public String text() {
        return text;
    }

    /** Returns whether the last row of a table looks like a total or a note. */
    static boolean resembles(Row row) {
        Text first = row.value(0);
        if (first.length() < "sum".length()) {
            return false;
        }
        String label = first.toString();
        if (row.cells() == 1) {
            return row.table().width() > 1 && isNote(label);
        }
        if (!TOTALS.contains(label.replace(":", "").toLowerCase(Locale.ROOT))) {
            return false;
        }
        boolean hasNumber = false;
        for (int cell = 1; cell < row.cells(); cell++) {
            String value = row.value(cell).toString();
            if (value.chars().anyMatch(Character::isLetter)) {
                return false;
            }
            hasNumber |= value.chars().anyMatch(Character::isDigit);
        }
        return hasNumber;
    }

    /** A code fence, a comment, the count that a database's shell prints, or "Source: ...". */
    private static boolean isNote(String line) {
        return line.matches("(?s)```|# .*|\\(\\d+ rows?\\b.*\\)|[\\p{L} ]+: .+");
    }

    private int startIn(byte[] bytes, int length) {
        int found = 0;
        boolean blank = true;
        for (int at = length; at > 0; at--) {
            if (bytes[at - 1] != lineEnd.terminator()) {
                blank &= RowIndex.isBlank(bytes[at - 1]) || bytes[at - 1] == Row.END_OF_FILE;
            } else if (!blank && ++found == lines) {
                return at;
            } else {
                blank = true;
            }
        }
        return 0;
    }

    private final class Rest extends InputStream {
        private final InputStream whole;
        private final ByteSink held = new ByteSink();

        /** The bytes from {@code position} to {@code released} are known not to be the footer. */
        private int position;

        private int released;
        private boolean ended;

        Rest(InputStream whole) {
            this.whole = whole;
        }

        @Override
        public int read() throws IOException {
            return release() ? held.array()[position++] & 0xff : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (!release()) {
                return -1;
            }
            int count = Math.min(length, released - position);
            System.arraycopy(held.array(), position, target, offset, count);
            position += count;
            return count;
        }

        private boolean release() throws IOException {
            while (position == released && !ended) {
                int kept = held.length() - released;
                System.arraycopy(held.array(), released, held.array(), 0, kept);
                held.setLength(kept);
                int wanted = Math.max(READ_BYTES, kept);
                int count = whole.readNBytes(held.reserve(wanted), kept, wanted);
                held.setLength(kept + count);
                ended = count < wanted;
                position = 0;
                released = startIn(held.array(), held.length());
                if (ended) {
                    String last = new String(held.array(), released, held.length() - released, ISO_8859_1)
                            .replace(String.valueOf((char) Row.END_OF_FILE), "");
                    boolean open = !last.isEmpty() && last.charAt(last.length() - 1) != lineEnd.terminator();
                    text = open ? last + lineEnd.text() : last;
                }
            }
            return position < released;
        }

        @Override
        public void close() throws IOException {
            whole.close();
        }
    }
}
