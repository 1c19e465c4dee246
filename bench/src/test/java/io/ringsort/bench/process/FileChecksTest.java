package io.ringsort.bench.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.bench.data.WrongOutputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileChecksTest {
    @TempDir
    Path directory;

    private Path file(String content) throws IOException {
        return Files.writeString(Files.createTempFile(directory, "file", ""), content);
    }

    private Path parts(String... contents) throws IOException {
        Path out = Files.createTempDirectory(directory, "out");
        for (int part = 0; part < contents.length; part++) {
            Files.writeString(out.resolve("part-r-0000" + part), contents[part]);
        }
        return out;
    }

    private static void assertRefused(ThrowingCallable check) {
        assertThatThrownBy(check).isInstanceOf(WrongOutputException.class);
    }

    @Test
    void outputsShareADigestOnlyIfEveryPartIsTheSame() throws IOException {
        assertThat(FileChecks.digest(parts("a\n", "b\n")))
                .isEqualTo(FileChecks.digest(parts("a\n", "b\n")))
                .isNotIn(
                        FileChecks.digest(parts("a\n", "c\n")),
                        FileChecks.digest(parts("b\n", "a\n")),
                        FileChecks.digest(parts("a\nb\n", "")));
    }

    @Test
    void linesMustBeTheInputsInTheOrderOfTheFlags() throws Exception {
        Path in = file("10\n9\n11\n");
        Task.SORT.verify(in, file("10\n11\n9\n"));
        Task.NUMERIC_SORT.verify(in, file("9\n10\n11\n"));

        assertRefused(() -> Task.NUMERIC_SORT.verify(in, file("10\n11\n9\n")));
        assertRefused(() -> Task.SORT.verify(in, file("10\n10\n9\n")));
        assertRefused(() -> Task.SORT.verify(in, file("")));
        assertRefused(() -> FileChecks.copy(in, file("10\n9\n")));
    }

    @Test
    void eachWordMustComeOnceWithItsCount() throws Exception {
        Path in = file("b a\tb\nc b");
        Task.WORDCOUNT.verify(in, parts("a\t1\nc\t1\n", "b\t3\n"));

        assertRefused(() -> Task.WORDCOUNT.verify(in, parts("c\t1\na\t1\n", "b\t3\n")));
        assertRefused(() -> Task.WORDCOUNT.verify(in, parts("a\t2\nc\t1\n", "b\t2\n")));
        assertRefused(() -> Task.WORDCOUNT.verify(in, parts("a\t1\nb\t1\nc\t1\n", "b\t2\n")));
        assertRefused(() -> Task.WORDCOUNT.verify(in, parts()));
    }

    @Test
    void aTableMustBeSortedInEachPartOrSummedByName() throws Exception {
        Path in = file("9.5,b,1\n10.5,a,2\n-1.5,b,4\n");
        Task.STREAMING.verify(in, parts("10.5,a,2\n-1.5,b,4\n", "9.5,b,1\n"));
        Task.PIG_GROUP.verify(in, parts("b,2,5\n", "a,1,2\n"));

        assertRefused(() -> Task.STREAMING.verify(in, parts("9.5,b,1\n10.5,a,2\n", "-1.5,b,4\n")));
        assertRefused(() -> Task.PIG_ORDER.verify(in, parts("10.5,a,2\n9.5,b,1\n")));
        assertRefused(() -> Task.PIG_GROUP.verify(in, parts("b,1,1\nb,1,4\n", "a,1,2\n")));
        assertRefused(() -> Task.PIG_GROUP.verify(in, parts("b,2,5\n")));
    }

    @Test
    void teraRecordsMustAscendThroughAllParts() throws Exception {
        String a = "a".repeat(100);
        String b = "b".repeat(100);
        Path in = file(b + a);
        Task.TERASORT.verify(in, parts(a, b));

        assertRefused(() -> Task.TERASORT.verify(in, parts(b, a)));
        assertRefused(() -> Task.TERASORT.verify(in, parts(a, a)));
        assertRefused(() -> Task.TERASORT.verify(in, parts(a, b.substring(1))));
    }

    @Test
    void sequenceFilesMustBeSorted() throws Exception {
        Path out = parts("");
        Path part = FileChecks.parts(out).get(0);
        SequenceFiles.write(part, 2000, new SplittableRandom(1));

        assertThatThrownBy(() -> Task.SEQUENCE_SORT.verify(part, out)).hasMessageContaining("out of order");
        assertRefused(() -> Task.SEQUENCE_SORT.verify(part, parts()));
    }
}
