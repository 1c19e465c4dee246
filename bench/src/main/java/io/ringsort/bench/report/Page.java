package io.ringsort.bench.report;

import io.ringsort.bench.measure.Figure;
import io.ringsort.bench.suite.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report's Markdown. */
final class Page {
    private final StringBuilder text = new StringBuilder();

    private Page() {}

    static String of(List<GroupResults> groups) {
        Page page = new Page();
        page.paragraph("# Performance");
        page.paragraph(Texts.get("introduction"));
        page.headlines(Headline.of(groups));
        for (GroupResults group : groups) {
            page.paragraph("## " + group.group().title());
            group.tables().forEach(table -> page.table(table, group.of(table)));
            HeapFinding.of(group).forEach(page::paragraph);
        }
        page.conditions(groups);
        page.paragraph("## Method");
        return page.text.append(Texts.get("method")).append('\n').toString();
    }

    private void headlines(List<Headline> all) {
        if (!all.isEmpty()) {
            paragraph("![Ringsort against its peers](" + Plots.HEADLINES + ")");
            comparisons(
                    "Where Ringsort is faster",
                    all.stream().filter(each -> each.speedUp() >= 1).toList());
            comparisons(
                    "Where Ringsort is slower",
                    all.stream().filter(each -> each.speedUp() < 1).toList());
        }
    }

    private void comparisons(String title, List<Headline> headlines) {
        if (headlines.isEmpty()) {
            return;
        }
        paragraph("## " + title);
        header(List.of("Work", "Peer", "Times as fast", "Ringsort, s", "Its CPU, s", "Peer, s", "Its CPU, s"));
        for (Headline each : headlines) {
            row(List.of(
                    each.work(),
                    Texts.side(each.peer().id().side()),
                    Samples.format(each.speedUp()),
                    timeOf(each.ours()),
                    each.ours().formatCpuSeconds(),
                    timeOf(each.peer()),
                    each.peer().formatCpuSeconds()));
        }
        text.append('\n');
    }

    private static String timeOf(Measurement side) {
        return Samples.format(side.seconds().median()) + " (" + side.seconds().range() + ")";
    }

    /** A setting that is the same throughout goes under the table, and one that varies gets a column. */
    private void table(Table table, List<Measurement> measurements) {
        Map<String, String> constant = measurements.get(0).settings();
        List<String> varying = constant.keySet().stream()
                .filter(name -> measurements.stream()
                        .anyMatch(other -> !Objects.equals(other.settings().get(name), constant.get(name))))
                .toList();
        constant.keySet().removeAll(varying);
        List<String> columns = varying.stream()
                .filter(name -> !name.equals(Texts.rowHeading(table)))
                .toList();
        List<Figure> figures = Stream.concat(Stream.of(Figure.USER_TIME, Figure.SYSTEM_TIME), table.figures().stream())
                .filter(figure -> measurements.stream()
                        .anyMatch(side -> side.figure(figure).isPresent()))
                .toList();

        paragraph("### " + Texts.title(table));
        paragraph(Texts.note(table));
        if (table.plot() != Table.Plot.NONE) {
            paragraph("![" + Texts.title(table) + "](" + Plots.pathOf(table) + ")");
        }
        List<String> headings = new ArrayList<>(List.of(Texts.rowHeading(table), "Side", "Time, s", "Range, s", "n"));
        if (table.comparesSides()) {
            headings.add("Speed-up");
        }
        figures.stream().map(Figure::heading).forEach(headings::add);
        headings.addAll(columns);
        header(headings);
        for (Measurement measurement : measurements) {
            row(cells(measurement, GroupResults.baselineOf(measurement, measurements), figures, columns));
        }
        text.append('\n');
        paragraph(constant.entrySet().stream()
                .map(setting -> "`" + setting + "`")
                .collect(Collectors.joining(", ", "Throughout: ", ".")));
    }

    private static List<String> cells(
            Measurement measurement, Measurement baseline, List<Figure> figures, List<String> settings) {
        boolean first = measurement.id().equals(baseline.id());
        Samples seconds = measurement.seconds();
        List<String> cells = new ArrayList<>(List.of(
                first ? measurement.id().row() : "",
                Texts.side(measurement.id().side()),
                Samples.format(seconds.median()),
                seconds.range(),
                Integer.toString(seconds.count())));
        if (measurement.id().table().comparesSides()) {
            cells.add(first ? "" : Samples.format(measurement.speedUpOver(baseline)));
        }
        figures.stream().map(measurement::format).forEach(cells::add);
        settings.forEach(name -> cells.add(measurement.settings().getOrDefault(name, "")));
        return cells;
    }

    private void conditions(List<GroupResults> groups) {
        paragraph("## Machine");
        groups.stream()
                .map(results -> results.conditions().machine() + ". "
                        + results.conditions().software() + ".")
                .distinct()
                .forEach(this::paragraph);
        header(List.of("Group", "Date", "Scale", "Took, s", "JMH's JSON"));
        for (GroupResults results : groups) {
            Conditions conditions = results.conditions();
            String json = ReportDirectory.resultsPathOf(results.group());
            row(List.of(
                    results.group().label(),
                    conditions.date(),
                    Double.toString(conditions.scale()),
                    Long.toString(conditions.seconds()),
                    "[" + json + "](" + json + ")"));
        }
        text.append('\n');
    }

    private void header(List<String> headings) {
        row(headings);
        row(Collections.nCopies(headings.size(), "---"));
    }

    private void row(List<String> cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    private void paragraph(String paragraph) {
        text.append(paragraph).append("\n\n");
    }
}
