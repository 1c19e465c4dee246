package io.ringsort.table.internal.dates;

import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The abbreviations that stand for one offset. The JDK takes each for a region, with its summer time, and not for the same one in
 * every release. Left out are those that are in wide use for several, such as BST, CST and IST.
 */
final class ZoneNames {
    private static final Map<String, ZoneOffset> OFFSETS = offsets(
            "Z+00 UT+00 UTC+00 GMT+00 WET+00 WEST+01 CET+01 CEST+02 EET+02 EEST+03 WAT+01 CAT+02 SAST+02 EAT+03 PKT+05"
                    + " MET+01 MEST+02 MEZ+01 MESZ+02 WIB+07 HKT+08 SGT+08 AWST+08 JST+09 KST+09 ACST+0930 ACDT+1030 AEST+10 AEDT+11 NZST+12 NZDT+13"
                    + " NST-0330 NDT-0230 EST-05 EDT-04 CDT-05 MST-07 MDT-06 PST-08 PDT-07 AKST-09 AKDT-08 HST-10");

    /** A word that is not part of a region's name, or of GMT+1. */
    private static final Pattern WORD = Pattern.compile("(?<![A-Za-z/_])[A-Za-z]{3,4}(?![A-Za-z/_+0-9-])");

    private ZoneNames() {}

    private static Map<String, ZoneOffset> offsets(String list) {
        Map<String, ZoneOffset> offsets = new HashMap<>();
        for (String entry : list.split(" ", -1)) {
            int sign = Math.max(entry.indexOf('+'), entry.indexOf('-'));
            offsets.put(entry.substring(0, sign), ZoneOffset.of(entry.substring(sign)));
        }
        return offsets;
    }

    static @Nullable ZoneOffset offsetOf(String name) {
        return OFFSETS.get(name.toUpperCase(Locale.ROOT));
    }

    /** Returns {@code text} with an offset in place of each name that has one. */
    static String replaceNames(String text) {
        return WORD.matcher(text).replaceAll(word -> {
            ZoneOffset offset = offsetOf(word.group());
            return offset == null ? word.group() : offset.getId();
        });
    }

    /** Returns what looks like a zone's name in {@code text} and has no offset. */
    static @Nullable String unknownIn(String text) {
        Matcher names = Pattern.compile("\\d:\\d\\d.*?\\b([A-Z]{2,4}[TK]|(?:[A-Z][a-z]+ )+Time)\\b")
                .matcher(text);
        return names.find() && offsetOf(names.group(1)) == null ? names.group(1) : null;
    }
}
