package io.ringsort.layout;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imports run one way. The test is in this module because no other has all the rest on its class path. */
class ArchitectureIT {
    private static final int MAX_FILES = 20;

    /** These call their internals, and are used by them. */
    private static final Set<String> PUBLISHED = Set.of(
            "io.ringsort", "io.ringsort.buffer", "io.ringsort.codec", "io.ringsort.mapreduce", "io.ringsort.table");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/")
                    && !location.contains("-tests.jar")
                    && !location.contains("jmh_generated"))
            .importPackages("io.ringsort");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            buffer.internal    | collect   | memory record ring spi spill stats support table task
            buffer.internal    | table     | combine memory record ring spi stats
            buffer.internal    | sort      | guess memory record ring spi spill task tournament
            buffer.internal    | merge     | combine memory record spi spill stats task tournament
            buffer.internal    | tournament | record
            buffer.internal    | combine   | record spi stats
            buffer.internal    | spill     | config files record spi stats support task
            buffer.internal    | ring      | config memory record spi stats
            buffer.internal    | task      | config spi stats support
            buffer.internal    | stats     | config spi
            buffer.internal    | files     | config memory support
            buffer.internal    | spi       | record
            buffer.internal    | memory    | config
            buffer.internal    | guess     | ''
            buffer.internal    | record    | ''
            buffer.internal    | support   | ''
            buffer.internal    | config    | ''
            mapreduce.internal | local     | failure input output plan store submit task
            mapreduce.internal | submit    | failure input output plan store task
            mapreduce.internal | task      | failure input output plan store
            mapreduce.internal | output    | failure input plan store
            mapreduce.internal | input     | failure store
            mapreduce.internal | plan      | failure store
            mapreduce.internal | store     | failure
            mapreduce.internal | failure   | ''
            hadoop.internal    | collector | combine record task
            hadoop.internal    | format    | record yarn
            hadoop.internal    | yarn      | task
            hadoop.internal    | combine   | record
            hadoop.internal    | record    | ''
            hadoop.internal    | task      | ''
            table.internal     | plan      | columns files group input join keys layout rows sort
            table.internal     | job       | columns dates files input keys layout rows
            table.internal     | group     | columns files input layout rows sort
            table.internal     | join      | columns files input keys layout rows sort
            table.internal     | sort      | columns files input layout rows
            table.internal     | columns   | dates keys layout rows
            table.internal     | layout    | files input rows
            table.internal     | rows      | files input
            table.internal     | input     | files
            table.internal     | dates     | ''
            table.internal     | keys      | ''
            table.internal     | files     | ''
            cli                | sort      | compression exit files flags report
            cli                | flags     | exit
            cli                | jobs      | exit files report stream
            cli                | stream    | exit flags
            cli                | compression | ''
            cli                | report    | exit files
            cli                | files     | exit
            cli                | exit      | ''
            """)
    void eachPackageUsesOnlyTheNeighboursBelowIt(String parent, String name, String allowed) {
        String root = "io.ringsort." + parent;
        List<String> usable = Arrays.stream((name + " " + allowed).split(" "))
                .map(each -> root + "." + each)
                .toList();

        assertThat(CLASSES.getPackage(root + "." + name).getClassDependenciesFromThisPackage())
                .isNotEmpty()
                .filteredOn(use -> use.getTargetClass().getPackageName().startsWith(root))
                .filteredOn(use -> !usable.contains(use.getTargetClass().getPackageName()))
                .isEmpty();
    }

    /** The plugin and the command are on no module path, where the compiler would see to this. */
    @Test
    void frontEndsSeeOnlyTheEnginesFacade() {
        String[] stages = Stream.of(
                        "collect combine guess memory merge ring sort spill stats table task tournament".split(" "))
                .map(stage -> "io.ringsort.buffer.internal." + stage)
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideOutsideOfPackages("io.ringsort.buffer.internal..", "io.ringsort.bench..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(stages)
                .check(CLASSES);
    }

    @Test
    void noPackageIsInACycleButThePublishedOnes() {
        SliceAssignment packages = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                String name = type.getPackageName();
                return PUBLISHED.contains(name) || !name.startsWith("io.ringsort.")
                        ? SliceIdentifier.ignore()
                        : SliceIdentifier.of(name);
            }

            @Override
            public String getDescription() {
                return "packages";
            }
        };
        SlicesRuleDefinition.slices()
                .assignedFrom(packages)
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void noOtherPackageHasMoreThanTwentyFiles() {
        Map<String, Set<String>> files = CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && !PUBLISHED.contains(type.getPackageName()))
                .collect(groupingBy(JavaClass::getPackageName, mapping(JavaClass::getSimpleName, toSet())));

        assertThat(files)
                .isNotEmpty()
                .allSatisfy((name, classes) -> assertThat(classes).as(name).hasSizeLessThanOrEqualTo(MAX_FILES));
    }

    @Test
    void onlyTheMemoryPackageTouchesAddresses() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.ringsort.buffer.internal.memory")
                .should()
                .dependOnClassesThat()
                .haveFullyQualifiedName("sun.misc.Unsafe")
                .check(CLASSES);
    }
}
