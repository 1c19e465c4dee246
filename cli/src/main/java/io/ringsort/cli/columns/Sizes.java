package io.ringsort.cli.columns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ringsort.cli.keys.Comparison;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes such as {@code 2K} and {@code 1.5 GiB}, in the order of {@code -h}, which would take anything else for zero. */
final class Sizes implements CellType {
    private final Comparison order = new Comparison("hf", () -> 0);
    private final Pattern syntax;
    private final String example;

    Sizes(boolean comma) {
        syntax = Pattern.compile("(-?\\d+(?:" + (comma ? "," : "\\.") + "\\d+)?) ?([kKMGTPEZY]?)(?:i?B|i)?");
        example = comma ? "1,5G" : "1.5G";
    }

    @Override
    public String expectation() {
        return "a size such as " + example;
    }

    @Override
    public boolean append(byte[] cell, int from, int to, ByteSink out) {
        Matcher parts = syntax.matcher(new String(cell, from, to - from, ISO_8859_1));
        if (!parts.matches()) {
            return false;
        }
        byte[] plain = (parts.group(1).replace(',', '.') + parts.group(2)).getBytes(ISO_8859_1);
        order.append(Arrays.copyOf(plain, plain.length + Bytes.SLACK), 0, plain.length, out);
        return true;
    }
}
