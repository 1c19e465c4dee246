package io.ringsort.buffer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.config.Settings.Origin;
import io.ringsort.buffer.internal.config.Settings.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SettingsTest {
    /** Each setting's names and default, written out again, with two other values. */
    enum Documented {
        SORT_MB(Settings::sortMb, 100, 7, 9, "sortmb", "mapreduce.task.io.sort.mb", "io.sort.mb"),
        SPILL_PERCENT(
                Settings::spillPercent,
                0.8,
                0.5,
                1.0,
                "spillper",
                "mapreduce.map.sort.spill.percent",
                "io.sort.spill.percent"),
        SORT_FACTOR(Settings::sortFactor, 64, 2, 1024, "io.sort.factor", "mapreduce.task.io.sort.factor"),
        COMBINE_MIN_SPILLS(
                Settings::combineMinSpills, 3, 0, 5, "ringsort.combine.minspills", "mapreduce.map.combine.minspills"),
        COMPRESS(Settings::compress, false, true, false, "ringsort.compress", "mapreduce.map.output.compress"),
        ENCRYPT(Settings::encrypt, false, true, false, "ringsort.encrypt", "mapreduce.job.encrypted-intermediate-data"),
        THREADS(Settings::threads, Runtime.getRuntime().availableProcessors(), 977, 1, "ringsort.threads"),
        TEMP_DIRS(
                settings -> settings.tempDirs().get(0),
                Path.of(System.getProperty("java.io.tmpdir")),
                Path.of("src"),
                Path.of("target"),
                "ringsort.tmpdir");

        final Function<Settings, Object> read;
        final Object byDefault;
        final Object one;
        final Object other;
        final List<String> names;

        Documented(Function<Settings, Object> read, Object byDefault, Object one, Object other, String... names) {
            this.read = read;
            this.byDefault = byDefault;
            this.one = one;
            this.other = other;
            this.names = List.of(names);
        }
    }

    private static Properties properties(Object... namesAndValues) {
        Properties properties = new Properties();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            properties.setProperty(namesAndValues[i].toString(), namesAndValues[i + 1].toString());
        }
        return properties;
    }

    private static Settings resolve(Object... namesAndValues) {
        return Settings.resolve(SortSettings.defaults(), properties(namesAndValues));
    }

    @ParameterizedTest
    @EnumSource
    void codeWinsOverAPropertyWhichWinsOverTheDefault(Documented documented) {
        Setting setting = Setting.valueOf(documented.name());
        assertThat(setting.names()).isEqualTo(documented.names);
        assertThat(documented.read.apply(resolve())).isEqualTo(documented.byDefault);
        assertThat(resolve().get(setting).origin()).isEqualTo(Origin.DEFAULT);

        for (String name : documented.names) {
            Settings byProperty = resolve(name, documented.one);
            assertThat(documented.read.apply(byProperty)).isEqualTo(documented.one);
            assertThat(byProperty.get(setting))
                    .extracting(Value::name, Value::origin)
                    .containsExactly(name, Origin.PROPERTY);

            for (String nameInCode : documented.names) {
                SortSettings code = SortSettings.defaults().set(nameInCode, documented.other.toString());
                Settings byCode = Settings.resolve(code, properties(name, documented.one));
                assertThat(documented.read.apply(byCode)).isEqualTo(documented.other);
                assertThat(byCode.get(setting).origin()).isEqualTo(Origin.CODE);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"THREADS", "TEMP_DIRS"})
    void twoNamesOfOneSettingMustAgree(Documented documented) {
        for (String first : documented.names) {
            for (String second : documented.names.stream()
                    .filter(name -> !name.equals(first))
                    .toList()) {
                assertThat(documented.read.apply(resolve(first, documented.one, second, documented.one)))
                        .isEqualTo(documented.one);
                assertThatThrownBy(() -> resolve(first, documented.one, second, documented.other))
                        .isInstanceOf(SettingException.class)
                        .hasMessageContainingAll(first + "=" + documented.one, second + "=" + documented.other);
            }
        }
    }

    @Test
    void twoSpellingsOfOneValueAgree() {
        assertThat(resolve("sortmb", " 064 ", "io.sort.mb", "64").sortMb()).isEqualTo(64);
        assertThat(resolve("spillper", ".50", "io.sort.spill.percent", "0.5").spillPercent())
                .isEqualTo(0.5);
        assertThat(resolve("ringsort.compress", "LZ4", "mapreduce.map.output.compress", "true")
                        .compress())
                .isTrue();
        assertThat(resolve("ringsort.compress", "none", "mapreduce.map.output.compress", "False")
                        .compress())
                .isFalse();
    }

    @Test
    void eachMethodSetsItsProperty() {
        SortSettings settings = SortSettings.defaults()
                .sortMb(5)
                .spillPercent(0.25)
                .sortFactor(6)
                .combineMinSpills(7)
                .compress(true)
                .encrypt(true)
                .threads(8)
                .tempDirs(Path.of("a"), Path.of("b c"));

        assertThat(settings.asMap().entrySet().stream().map(Object::toString))
                .containsExactlyInAnyOrder(
                        "sortmb=5",
                        "spillper=0.25",
                        "io.sort.factor=6",
                        "ringsort.combine.minspills=7",
                        "ringsort.compress=lz4",
                        "ringsort.encrypt=true",
                        "ringsort.threads=8",
                        "ringsort.tmpdir=a,b c");
        assertThat(SortSettings.defaults().asMap()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "sortmb, 0, 1 to 1048576",
        "sortmb, -1, 1 to 1048576",
        "sortmb, abc, 1 to 1048576",
        "sortmb, '', 1 to 1048576",
        "sortmb, 1.5, whole number",
        "sortmb, 1048577, 1 to 1048576",
        "io.sort.mb, 4294967297, 1 to 1048576",
        "spillper, 0, above 0 and at most 1",
        "spillper, -0.5, above 0 and at most 1",
        "spillper, 1.01, above 0 and at most 1",
        "spillper, NaN, above 0 and at most 1",
        "spillper, Infinity, above 0 and at most 1",
        "spillper, 80, did you mean 0.8?",
        "mapreduce.map.sort.spill.percent, 100%, did you mean 1?",
        "io.sort.factor, 1, 2 to 1024",
        "mapreduce.task.io.sort.factor, 1025, 2 to 1024",
        "ringsort.combine.minspills, -1, at least 0",
        "ringsort.compress, snappy, none or lz4",
        "ringsort.encrypt, yes, true or false",
        "ringsort.threads, 0, at least 1",
        "ringsort.tmpdir, '', writable directories",
        "ringsort.tmpdir, 'a,,b', writable directories",
    })
    void badValueIsRefusedWithItsNameAndRange(String name, String value, String range) {
        assertThatThrownBy(() -> resolve(name, value))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll(name + "=" + value, range);
        assertThatThrownBy(() -> SortSettings.defaults().set(name, value))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll(name + "=" + value, range);
    }

    @ParameterizedTest
    @CsvSource({
        "sortmb, 1",
        "sortmb, 2047",
        "sortmb, 2048",
        "spillper, 1.0",
        "spillper, 1e-300",
        "io.sort.factor, 2",
        "io.sort.factor, 1024",
        "ringsort.threads, 2147483647"
    })
    void extremeValueWorks(String name, String value) {
        Sorts.checkUnsigned(SortSettings.defaults().set(name, value), 2, Sorts.numbered(200, 50, 2));
    }

    @Test
    void systemPropertiesAreReadWhenABufferOpens() {
        List<Rec> records = Sorts.numbered(100_000, 1 << 30, 1);
        List<Rec> expected = Sorts.listSort(records);
        MapOutputBuffer.Builder builder = Sorts.unsigned(SortSettings.defaults());
        List<Long> spills = new ArrayList<>();
        try {
            for (String[] change : new String[][] {{"io.sort.mb", "2"}, {"io.sort.mb", "1"}, {"spillper", "0.4"}}) {
                System.setProperty(change[0], change[1]);
                spills.add(Sorts.check(builder, 1, records, expected).spills());
            }
        } finally {
            System.clearProperty("io.sort.mb");
            System.clearProperty("spillper");
        }

        assertThat(spills).isSorted().doesNotHaveDuplicates().doesNotContain(0L);
        assertThat(Sorts.check(builder, 1, records, expected).spills()).isZero();
    }

    @Test
    void unusableTempDirectoryIsRefusedBeforeAnyWork(@TempDir Path temp) throws IOException {
        for (Path bad : List.of(temp.resolve("missing"), Files.createFile(temp.resolve("file")))) {
            assertThatThrownBy(Sorts.unsigned(Sorts.SMALL.tempDirs(temp, bad))::open)
                    .isInstanceOf(SettingException.class)
                    .hasMessageContainingAll("ringsort.tmpdir", bad.toString());
        }
        Stream.of("a,b", "a ")
                .forEach(ambiguous -> assertThatThrownBy(() -> Sorts.SMALL.tempDirs(Path.of(ambiguous)))
                        .isInstanceOf(SettingException.class));
        assertThatThrownBy(() -> resolve("ringsort.tmpdir", "no\0path")).isInstanceOf(SettingException.class);
    }

    @Test
    void settingWithoutEffectIsWarnedOfOnce() {
        List<String> warnings = new ArrayList<>();
        Logger logger = Logger.getLogger("io.ringsort");
        logger.setFilter(entry -> !warnings.add(entry.getLevel() + " " + entry.getMessage()));
        try {
            for (int i = 0; i < 2; i++) {
                resolve("map.sort.class", "x", "ringsort.threads", 1, "ringsort.counters", true, "unrelated", 1);
            }
        } finally {
            logger.setFilter(null);
        }
        assertThat(warnings).containsExactly("WARNING map.sort.class has no effect in Ringsort");
    }

    @ParameterizedTest
    @CsvSource({
        "ringsort.encrypted, did you mean ringsort.encrypt?",
        "ringsort.Encrypt, did you mean ringsort.encrypt?",
        "RingSort.encrypt, did you mean ringsort.encrypt?",
        "ringsort.thread, did you mean ringsort.threads?",
        "ringsort.thread.safe, did you mean ringsort.threadsafe?",
        "ringsort.sortmb, did you mean sortmb?",
        "sortMb, did you mean sortmb?",
        "IO.SORT.FACTOR, did you mean io.sort.factor?",
        "ringsort.colour.scheme, 'they are sortmb, spillper'"
    })
    void nameThatIsNearlyOursIsRefusedWithTheRightOne(String name, String hint) {
        assertThatThrownBy(() -> resolve(name, "true"))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll(name, hint);
        assertThatThrownBy(() -> SortSettings.defaults().set(name, "true"))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll(name, hint);
    }
}
