package io.ringsort.table.internal.dates;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.codec.internal.ByteSink;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class UsualDatesTest {
    @Test
    void theQuickWayGivesADayTheKeyThatTheGeneralOneDoes() {
        for (int year : new int[] {0, 1, 1899, 1900, 1969, 1970, 2000, 2023, 2024, 9999}) {
            for (int i = 0; i < 14 * 33; i++) {
                String day = String.format(Locale.ROOT, "%04d-%02d-%02d", year, i / 33, i % 33);
                ByteSink quick = new ByteSink();
                ByteSink general = new ByteSink();
                Moment moment = UsualDates.parse(day);
                if (moment != null) {
                    moment.appendKey(general);
                }

                assertThat(UsualDates.tryAppendDay(day.getBytes(US_ASCII), 0, day.length(), quick))
                        .as(day)
                        .isEqualTo(moment != null);
                assertThat(quick.array()).as(day).isEqualTo(general.array());
            }
        }
    }
}
