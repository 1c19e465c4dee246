package io.ringsort.table.internal.columns;

import org.jspecify.annotations.Nullable;

/**
 * How the digits of a column's numbers are written.
 *
 * @param point the decimal mark: a point or a comma. The other of the two may group thousands
 * @param loneGroups whether that other mark does so even where it could be a decimal mark, as in 1,250
 */
record NumberStyle(char point, boolean loneGroups) {
    /** Spaces of all widths, and the apostrophes of Switzerland. */
    private static final String GROUP_MARKS = " \u00a0\u202f\u2009'\u2019";

    static NumberStyle of(ValueStyle style) {
        return new NumberStyle(style.decimalComma() ? ',' : '.', style.thousands());
    }

    NumberStyle withLoneGroups() {
        return new NumberStyle(point, true);
    }

    private char otherMark() {
        return point == '.' ? ',' : '.';
    }

    /** Returns a number with no sign in ASCII digits, with a point and no groups, or null if its groups or marks are wrong. */
    @Nullable
    String plain(String number) {
        StringBuilder plain = new StringBuilder(number.length());
        int at = appendDigits(number, 0, plain);
        char mark = at < number.length() ? number.charAt(at) : point;
        if (mark == otherMark() || GROUP_MARKS.indexOf(mark) >= 0) {
            at = appendGroups(number, at, plain);
        }
        if (at < 0) {
            return null;
        }
        if (at < number.length() && number.charAt(at) == point) {
            at = appendDigits(number, at + 1, plain.append('.'));
        }
        boolean exponent = at < number.length() && Character.toLowerCase(number.charAt(at)) == 'e';
        return at == number.length() || exponent
                ? plain.append(number, at, number.length()).toString()
                : null;
    }

    /** The last group has three digits. The others all have three too, or all two, as in India. Returns -1 if they do not. */
    private int appendGroups(String number, int firstMark, StringBuilder plain) {
        char mark = number.charAt(firstMark);
        if (firstMark == 0 || firstMark > 3 || plain.charAt(0) == '0') {
            return -1;
        }
        int at = firstMark;
        int groups = 0;
        int innerSize = 0;
        int size = 0;
        for (; at < number.length() && number.charAt(at) == mark; groups++) {
            if (groups > 0 && (size < 2 || size > 3 || size < firstMark || (groups > 1 && size != innerSize))) {
                return -1;
            }
            innerSize = size;
            int end = appendDigits(number, at + 1, plain);
            size = end - at - 1;
            at = end;
        }
        boolean lone = groups == 1 && mark == otherMark() && (at == number.length() || number.charAt(at) != point);
        return size == 3 && (loneGroups || !lone) ? at : -1;
    }

    /** Takes the digits of any script. */
    private static int appendDigits(String number, int from, StringBuilder plain) {
        int at = from;
        for (int digit; at < number.length() && (digit = Character.digit(number.charAt(at), 10)) >= 0; at++) {
            plain.append((char) ('0' + digit));
        }
        return at;
    }

    /** Returns the flags under which an amount that was refused would be read, after a semicolon, or nothing. */
    String hint(Amount amount) {
        String grouped = amount.plain(withLoneGroups());
        String flipped = amount.plain(new NumberStyle(otherMark(), false));
        String otherWay = point == '.' ? "--decimal-comma" : "leaving --decimal-comma out";
        if (amount.plain(this) != null || (grouped == null && flipped == null)) {
            return "";
        }
        String percent = amount.unit().equals("%") ? "%" : "";
        if (grouped == null) {
            return "; " + otherWay + " reads it as " + flipped + percent;
        }
        return "; --thousands reads it as " + grouped + percent
                + (flipped == null ? "" : ", and " + otherWay + " as " + flipped + percent);
    }
}
