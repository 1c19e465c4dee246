package io.ringsort.bench;

import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * The {@code -D} options, which may have any of a setting's names.
 *
 * @param params the settings that peers have too, as the benchmarks' parameters
 * @param jvmFlags Ringsort's own, which reach it as properties of JMH's forks
 */
record UserSettings(Map<String, String> params, List<String> jvmFlags) {
    /** Refuses a name or a value as the working tree's Ringsort does. */
    static UserSettings of(Map<String, String> given) {
        Properties properties = new Properties();
        properties.putAll(given);
        Settings settings = Settings.resolve(SortSettings.defaults(), properties);
        Map<String, String> params = new HashMap<>();
        List<String> jvmFlags = new ArrayList<>();
        given.forEach((name, value) -> {
            Setting setting =
                    Setting.named(name).orElseThrow(() -> new SettingException(name + " is no setting", null));
            switch (setting) {
                case SORT_MB -> params.put("sortmb", Integer.toString(settings.sortMb()));
                case SPILL_PERCENT -> params.put("spillper", Double.toString(settings.spillPercent()));
                case SORT_FACTOR -> params.put("factor", Integer.toString(settings.sortFactor()));
                case THREADS -> params.put("threads", Integer.toString(settings.threads()));
                case COMPRESS -> params.put("lz4", Boolean.toString(settings.compress()));
                case TEMP_DIRS -> throw new SettingException(name + " is refused: use --temp", null);
                default -> jvmFlags.add("-D" + setting.property() + "=" + value);
            }
        });
        return new UserSettings(params, jvmFlags);
    }
}
