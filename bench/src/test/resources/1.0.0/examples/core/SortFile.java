package io.ringsort.examples;

import io.ringsort.Sorter;
import io.ringsort.codec.Codecs;
import java.nio.file.Files;
import java.nio.file.Path;

public class SortFile {
    public static void main(String[] args) throws Exception {
        try (var lines = Files.lines(Path.of(args[0]));
                var sorter = Sorter.of(Codecs.STRING).open()) {
            lines.forEach(line -> sorter.add(line.startsWith("\uFEFF") ? line.substring(1) : line)); // drops a BOM
            Files.write(Path.of(args[1]), sorter.sorted());
        }
    }
}
