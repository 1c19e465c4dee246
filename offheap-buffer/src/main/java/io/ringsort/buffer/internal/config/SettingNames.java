package io.ringsort.buffer.internal.config;

import io.ringsort.buffer.SettingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Refuses misspelt settings. One that was only ignored could leave spills unencrypted, for example. */
public final class SettingNames {
    /** The one name under our prefix that is no {@link Setting}: only the Hadoop plugin reads it. */
    public static final String COUNTERS = "ringsort.counters";

    private static final String PREFIX = "ringsort.";
    private static final List<String> KNOWN = known();

    private SettingNames() {}

    private static List<String> known() {
        List<String> names = new ArrayList<>(List.of(COUNTERS));
        for (Setting setting : Setting.values()) {
            names.addAll(setting.names());
        }
        return names;
    }

    /** Refuses an unknown name under {@code ringsort.}, and one of our names in another letter case. Any other is not ours. */
    public static void refuseNearMiss(String name) {
        boolean looksOurs = name.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
        for (int i = 0; !looksOurs && i < KNOWN.size(); i++) {
            looksOurs = KNOWN.get(i).equalsIgnoreCase(name);
        }
        if (looksOurs && !KNOWN.contains(name)) {
            throw unknown(name);
        }
    }

    /** Returns the refusal of a name that is no setting, with the nearest one that is. */
    public static SettingException unknown(String name) {
        String wanted = withoutPrefix(name.toLowerCase(Locale.ROOT));
        String nearest = "";
        int least = Math.max(2, wanted.length() / 3) + 1;
        for (String known : KNOWN) {
            int edits = Math.min(editDistance(wanted, known), editDistance(wanted, withoutPrefix(known)));
            if (edits < least && !known.equals(name)) {
                nearest = known;
                least = edits;
            }
        }
        List<String> properties = new ArrayList<>();
        for (Setting setting : Setting.values()) {
            properties.add(setting.property());
        }
        String hint = nearest.isEmpty() ? "they are " + String.join(", ", properties) : "did you mean " + nearest + "?";
        return new SettingException(name + " is not one of Ringsort's settings; " + hint, null);
    }

    private static String withoutPrefix(String name) {
        return name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : name;
    }

    private static int editDistance(String from, String to) {
        int[] row = new int[to.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, 1 + Math.min(row[j], row[j + 1]));
            }
        }
        return row[to.length()];
    }
}
