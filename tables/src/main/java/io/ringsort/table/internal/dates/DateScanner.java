package io.ringsort.table.internal.dates;

import java.time.DateTimeException;
import java.util.List;

/** A position in the text of a date. What it is told to read and does not find is a {@link DateTimeException}. */
final class DateScanner {
    private final String text;
    private int at;

    DateScanner(String text) {
        this.text = text;
    }

    static DateTimeException mismatch() {
        return new DateTimeException("not a date in a usual form");
    }

    boolean isAtEnd() {
        return at == text.length();
    }

    /** Returns the character {@code ahead} places on, or NUL past the end. */
    char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
    }

    boolean take(char c) {
        boolean found = at < text.length() && text.charAt(at) == c;
        at += found ? 1 : 0;
        return found;
    }

    /** Takes {@code word} in any letter case, unless more letters follow it. */
    boolean takeWord(String word) {
        boolean found =
                text.regionMatches(true, at, word, 0, word.length()) && !Character.isLetter(peek(word.length()));
        at += found ? word.length() : 0;
        return found;
    }

    void expect(char c) {
        if (!take(c)) {
            throw mismatch();
        }
    }

    void skipAny(String characters) {
        while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    /** Takes the rest, if it is between these brackets. */
    void skipBracketed(char open, char close) {
        if (peek(0) == open && text.indexOf(close, at) == text.length() - 1) {
            at = text.length();
        }
    }

    int digitsAhead() {
        int count = 0;
        while (peek(count) >= '0' && peek(count) <= '9') {
            count++;
        }
        return count;
    }

    /** Takes as many digits as there are, up to {@code most}. */
    int number(int least, int most) {
        int value = 0;
        int count = 0;
        for (; count < most && peek(0) >= '0' && peek(0) <= '9'; count++) {
            value = 10 * value + text.charAt(at++) - '0';
        }
        if (count < least) {
            throw mismatch();
        }
        return value;
    }

    /** Takes one digit or more. */
    String digits() {
        int count = digitsAhead();
        if (count == 0) {
            throw mismatch();
        }
        at += count;
        return text.substring(at - count, at);
    }

    /** Takes the letters that follow, if any do. */
    String letters() {
        int start = at;
        while (Character.isLetter(peek(0))) {
            at++;
        }
        return text.substring(start, at);
    }

    /** Takes one of {@code names}, whole or by its first three letters or more, and returns its place from 1, or 0. */
    int takeName(List<String> names) {
        int start = at;
        String word = letters();
        for (int i = 0; i < names.size() && word.length() >= 3; i++) {
            if (names.get(i).regionMatches(true, 0, word, 0, word.length())) {
                return i + 1;
            }
        }
        at = start;
        return 0;
    }
}
