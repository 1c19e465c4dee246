package io.ringsort.bench.report;

import io.ringsort.bench.suite.Table;
import java.util.Locale;
import java.util.ResourceBundle;

/** The report's prose, from {@code texts.properties}. */
final class Texts {
    private static final ResourceBundle ALL = ResourceBundle.getBundle("io.ringsort.bench.report.texts", Locale.ROOT);

    private Texts() {}

    static String get(String key) {
        return ALL.getString(key);
    }

    static String title(Table table) {
        return get(table.label() + ".title");
    }

    static String note(Table table) {
        return get(table.label() + ".note");
    }

    static String rowHeading(Table table) {
        return get(table.label() + ".rows");
    }

    static String side(String label) {
        return get("side." + label);
    }
}
