package io.ringsort.bench;

import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** Turns {@code -D} options, under any of a setting's names, into the benchmarks' parameters. */
final class UserSettings {
    private UserSettings() {}

    /** Refuses a value as Ringsort does, and a setting that only one side would get. */
    static Map<String, String> toParams(Map<String, String> given) {
        Properties properties = new Properties();
        properties.putAll(given);
        Settings settings = Settings.resolve(SortSettings.defaults(), properties);
        Map<String, String> params = new HashMap<>();
        for (String name : given.keySet()) {
            switch (Setting.named(name).orElseThrow(() -> refuse(name))) {
                case SORT_MB -> params.put("sortmb", Integer.toString(settings.sortMb()));
                case SPILL_PERCENT -> params.put("spillper", Double.toString(settings.spillPercent()));
                case SORT_FACTOR -> params.put("factor", Integer.toString(settings.sortFactor()));
                case THREADS -> params.put("threads", Integer.toString(settings.threads()));
                case COMPRESS -> params.put("lz4", Boolean.toString(settings.compress()));
                default -> throw refuse(name);
            }
        }
        return params;
    }

    private static SettingException refuse(String name) {
        return new SettingException(
                name + " is refused: the benchmarks take sortmb, spillper, io.sort.factor, ringsort.threads and"
                        + " ringsort.compress",
                null);
    }
}
