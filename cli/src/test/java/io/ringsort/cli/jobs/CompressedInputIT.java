package io.ringsort.cli.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Prerequisite;
import io.ringsort.cli.Ringsort;
import io.ringsort.cli.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompressedInputIT {
    @TempDir
    Path dir;

    @Test
    void textIsKnownByItsSuffixOrItsFirstBytes() {
        Prerequisite.assume(
                Ringsort.shell(dir, "type bzip2 xz zstd").exitCode() == 0, "compressed input", "bzip2, xz and zstd");
        Ringsort.shell(dir, """
                mkdir in
                yes 'to be' | head -20000 > words || true
                for tool in gzip:gz bzip2:bz2 xz:xz zstd:zst; do
                  ${tool%:*} -c < words > in/named.${tool#*:}
                  cat in/named.${tool#*:} in/named.${tool#*:} > in/${tool%:*}
                done
                echo 'BZh9 to' > in/plain
                """).quietOut();

        assertThat(new Workspace(dir)
                        .runToOut("-Dmapred.max.split.size=64 wordcount ./in ./out")
                        .quietOut())
                .isEqualTo("BZh9\t1\nbe\t240000\nto\t240001\n");
    }

    @Test
    void binaryRecordsThatLookCompressedAreLeftAlone() {
        Ringsort.shell(dir, "{ printf '\\x1f\\x8b\\x08'; head -c 97 /dev/zero; } > in")
                .quietOut();

        new Workspace(dir).run("terasort ./in ./out").quietOut();

        assertThat(dir.resolve("out/part-r-00000")).hasSameBinaryContentAs(dir.resolve("in"));
    }
}
