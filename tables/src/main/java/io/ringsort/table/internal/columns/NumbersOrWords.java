package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.ByteSink;

/** What {@code --min} and {@code --max} take a column without a type for: numbers by their value, and after them other text. */
record NumbersOrWords(CellType numbers, CellType words) implements CellType {
    private static final int NUMBER = 1;
    private static final int WORDS = 2;

    @Override
    public boolean append(byte[] cell, int from, int to, ByteSink out) {
        int start = out.length();
        out.write(NUMBER);
        if (numbers.append(cell, from, to, out)) {
            return true;
        }
        out.setLength(start);
        out.write(WORDS);
        return !looksLikeNumber(new String(cell, from, to - from, UTF_8)) && words.append(cell, from, to, out);
    }

    /** One that needs a flag, or is in another currency, would go wrong in silence as text. */
    private boolean looksLikeNumber(String cell) {
        return !numbers.expectation(cell).equals(Numbers.A_NUMBER);
    }

    @Override
    public boolean appendJsonNumber(String value, ByteSink out) {
        out.write(NUMBER);
        return numbers.appendJsonNumber(value, out);
    }

    @Override
    public String expectation(String cell) {
        return numbers.expectation(cell) + "; the type :f or :V compares it as text";
    }

    @Override
    public CellType amongCommas() {
        return new NumbersOrWords(numbers.amongCommas(), words);
    }
}
