package io.ringsort.table.internal.columns;

import org.jspecify.annotations.Nullable;

/**
 * A cell taken apart into a number and what people write around it, as in {@code ($3.50)}, {@code 18 %} or {@code 1.5GiB}.
 *
 * @param number with no sign, as it was written
 * @param unit what stands before or after it, or nothing
 */
record Amount(boolean negative, String number, String unit, boolean unitLeads) {
    private static final String MINUS_SIGNS = "-\u2212\u2013";
    private static final char FIRST_WIDE = '\uff01';

    /** Returns null if the cell has more than one sign or unit. */
    static @Nullable Amount of(String written) {
        String cell = narrow(written);
        int from = 0;
        int to = cell.length();
        int signs = 0;
        boolean negative = false;
        String unit = "";
        boolean unitLeads = false;
        while (from < to) {
            char first = cell.charAt(from);
            char last = cell.charAt(to - 1);
            if (Character.isSpaceChar(first)) {
                from++;
            } else if (Character.isSpaceChar(last)) {
                to--;
            } else if (first == '+' || isMinus(first) || isMinus(last) || (first == '(' && last == ')')) {
                negative = first != '+';
                signs++;
                boolean leading = first == '+' || isMinus(first);
                from += leading || last == ')' ? 1 : 0;
                to -= leading ? 0 : 1;
            } else if (unit.isEmpty() && (isOfUnit(first) || isOfUnit(last))) {
                unitLeads = isOfUnit(first);
                unit = unitLeads ? leadingUnit(cell, from, to) : trailingUnit(cell, from, to);
                from += unitLeads ? unit.length() : 0;
                to -= unitLeads ? 0 : unit.length();
            } else {
                return signs > 1 ? null : new Amount(negative, cell.substring(from, to), unit, unitLeads);
            }
        }
        return null;
    }

    /** East Asian keyboards type each ASCII character in a wide form too. */
    private static String narrow(String cell) {
        String narrow = cell;
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c >= FIRST_WIDE && c <= FIRST_WIDE + '~' - '!') {
                narrow = narrow.replace(c, (char) (c - FIRST_WIDE + '!'));
            }
        }
        return narrow;
    }

    private static boolean isMinus(char c) {
        return MINUS_SIGNS.indexOf(c) >= 0;
    }

    private static boolean isOfUnit(char c) {
        return Character.isLetter(c) || c == '%' || Character.getType(c) == Character.CURRENCY_SYMBOL;
    }

    private static String leadingUnit(String cell, int from, int to) {
        int end = from;
        while (end < to && isOfUnit(cell.charAt(end))) {
            end++;
        }
        return cell.substring(from, end);
    }

    private static String trailingUnit(String cell, int from, int to) {
        int start = to;
        while (start > from && isOfUnit(cell.charAt(start - 1))) {
            start--;
        }
        return cell.substring(start, to);
    }

    /** Returns the number as {@link Decimals} reads it, or null if it is not written in {@code style}. */
    @Nullable
    String plain(NumberStyle style) {
        String plain = style.plain(number);
        return plain != null && negative ? "-" + plain : plain;
    }
}
