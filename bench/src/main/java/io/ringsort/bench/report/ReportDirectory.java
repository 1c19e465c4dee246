package io.ringsort.bench.report;

import io.ringsort.bench.measure.Json;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A report on disk. Other files in the directory are left alone.
 *
 * <pre>
 * jmh/GROUP.json              JMH's results of the group's last run
 * jmh/GROUP.conditions.json   its machine and date
 * README.md, plots/*.png  made from those alone
 * </pre>
 */
public record ReportDirectory(Path root) {
    static String resultsPathOf(Group group) {
        return "jmh/" + group.label() + ".json";
    }

    /** Replaces all that is stored of a group, so that two runs are never mixed, and returns the new page. */
    public Path store(GroupResults results) throws IOException {
        Files.createDirectories(root.resolve("jmh"));
        Json.write(
                root.resolve(resultsPathOf(results.group())),
                results.measurements().stream().map(Measurement::json).toList());
        Json.write(conditionsOf(results.group()), results.conditions());
        draw(results);
        return writePage();
    }

    /** Writes the page and the plots again from every stored group, and returns the page. */
    public Path render() throws IOException {
        for (GroupResults group : load()) {
            draw(group);
        }
        return writePage();
    }

    private void draw(GroupResults group) throws IOException {
        Files.createDirectories(root.resolve("plots"));
        for (Table table : group.tables()) {
            Plots.draw(table, group.of(table), root.resolve(Plots.pathOf(table)));
        }
    }

    private Path writePage() throws IOException {
        List<GroupResults> groups = load();
        List<Headline> headlines = Headline.of(groups);
        if (!headlines.isEmpty()) {
            Plots.draw(headlines, root.resolve(Plots.HEADLINES));
        }
        return Files.writeString(root.resolve("README.md"), Page.of(groups));
    }

    List<GroupResults> load() throws IOException {
        List<GroupResults> groups = new ArrayList<>();
        for (Group group : Group.values()) {
            Path results = root.resolve(resultsPathOf(group));
            if (Files.exists(results)) {
                groups.add(new GroupResults(
                        group,
                        Json.MAPPER.readValue(conditionsOf(group).toFile(), Conditions.class),
                        Json.MAPPER
                                .readTree(results.toFile())
                                .valueStream()
                                .map(Measurement::new)
                                .toList()));
            }
        }
        if (groups.isEmpty()) {
            throw new IOException("no results are stored in " + root);
        }
        return groups;
    }

    private Path conditionsOf(Group group) {
        return root.resolve("jmh/" + group.label() + ".conditions.json");
    }
}
