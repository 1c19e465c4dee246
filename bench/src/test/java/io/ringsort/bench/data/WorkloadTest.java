package io.ringsort.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadTest {
    private static List<Text> keys(Records records) throws IOException {
        List<Text> keys = new ArrayList<>();
        for (Records.Cursor record = records.cursor(); record.next(); ) {
            var in = new DataInputStream(
                    new ByteArrayInputStream(records.bytes(), record.keyOffset(), record.keyLength()));
            Text key = new Text();
            key.readFields(in);
            assertThat(in.available()).isZero();
            keys.add(key);
        }
        return keys;
    }

    @ParameterizedTest
    @EnumSource(names = {"TERA", "WORDS", "URLS", "LONGS", "CUSTOM_RAW"})
    void theSeedAloneDecidesTheRecords(Workload workload) {
        assertThat(workload.generate(500, 16, 1).bytes())
                .isEqualTo(workload.generate(500, 16, 1).bytes())
                .isNotEqualTo(workload.generate(500, 16, 2).bytes());
    }

    @ParameterizedTest
    @EnumSource(names = {"WORDS", "URLS", "PREFIX"})
    void textsAreInHadoopsPartitions(Workload workload) throws IOException {
        Records records = workload.generate(2000, 7, 1);
        Records.Cursor record = records.cursor();
        for (Text key : keys(records)) {
            record.next();
            assertThat(record.partition()).isEqualTo(new HashPartitioner<>().getPartition(key, null, 7));
        }
    }

    @Test
    void urlsAreAbout55BytesAndHalfDistinct() throws IOException {
        List<Text> urls = keys(Workload.URLS.generate(40_000, 16, 1));
        assertThat(urls.stream().mapToInt(Text::getLength).average().orElseThrow())
                .isBetween(52.0, 58.0);
        assertThat(new HashSet<>(urls)).hasSizeBetween(19_500, 20_500);
    }

    @Test
    void shapesAreWhatTheirNamesSay() throws IOException {
        assertThat(keys(Workload.SORTED.generate(1000, 16, 1))).isSorted().doesNotHaveDuplicates();
        assertThat(keys(Workload.REVERSED.generate(1000, 16, 1))).isSortedAccordingTo(Comparator.reverseOrder());
        List<Text> equal = keys(Workload.EQUAL.generate(1000, 16, 1));
        assertThat(equal).containsOnly(equal.get(0));
        assertThat(Collections.frequency(keys(Workload.SKEWED.generate(1000, 16, 1)), equal.get(0)))
                .isBetween(450, 550);
    }
}
