package io.ringsort.bench.report;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Ringsort beside one peer, on work that users do. Every peer of such work is shown, whichever side is the faster. */
record Headline(Measurement ours, Measurement peer) {
    private static final List<String> TRIALS = List.of(
            "process/sort/ringsort",
            "process/keyed-sort/ringsort",
            "everyday/short-sort/ringsort",
            "start/ten-lines/ringsort",
            "everyday/csv-sort/ringsort",
            "tables/group-by-customer/ringsort",
            "tables/join/ringsort",
            "tables/diff/ringsort",
            "objects/all/comparator",
            "objects/bean-small-heap/bean",
            "objects/small/comparator",
            "process/wordcount/ringsort",
            "process/terasort/ringsort",
            "process/sequence-sort/ringsort",
            "collector/tera/plugin",
            "collector/words/plugin",
            "job/terasort/plugin");

    /** These do not do the work: they show the least that it could take. */
    private static final Set<String> FLOORS = Set.of("copy", "empty-program");

    static List<Headline> of(List<GroupResults> groups) {
        return TRIALS.stream()
                .flatMap(id -> groups.stream().flatMap(group -> in(group, id)))
                .toList();
    }

    private static Stream<Headline> in(GroupResults group, String id) {
        return group.find(id).stream()
                .flatMap(ours -> group.measurements().stream()
                        .filter(other -> other.id().sharesRowWith(ours.id())
                                && other.id().isPeer()
                                && !FLOORS.contains(other.id().side()))
                        .map(peer -> new Headline(ours, peer)));
    }

    String work() {
        return Texts.get("work." + ours.id().table().label() + "/" + ours.id().row());
    }

    double speedUp() {
        return ours.speedUpOver(peer);
    }
}
