package dev.colonnade.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Holds the order of packages that docs/architecture.md describes. */
class ArchitectureTest {
    static {
        // The rules need only the names of other libraries' classes, and reading those is most of the time.
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    }

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("jmh_generated"))
            .importPackages("dev.colonnade");

    @Test
    void corePackagesUseOnlyThoseBeforeThem() {
        assertOrder(
                "core",
                "type",
                "storage",
                "change",
                "loop",
                "relation resource event",
                "query",
                "view",
                "mutation",
                "selection command",
                "engine",
                "spatial spi",
                "section",
                "system",
                "conflict attachment inspect",
                "pass",
                "propagation snapshot",
                "facade");
    }

    @Test
    void schedulerPackagesUseOnlyThoseBeforeThem() {
        assertOrder(
                "scheduler",
                "clock worker graph",
                "lift",
                "lower",
                "kernel",
                "system",
                "plan",
                "run",
                "inspect",
                "spi",
                "facade");
    }

    @Test
    void statesPackagesUseOnlyThoseBeforeThem() {
        assertOrder("states", "table", "world component stack", "facade");
    }

    @Test
    void rootTypesReachImplementationsOnlyInFactories() {
        List<String> outsideFactories = CLASSES.stream()
                .filter(type -> type.getPackageName().matches("dev\\.colonnade\\.(core|scheduler)"))
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(access -> access.getTargetOwner()
                        .getPackageName()
                        .startsWith(access.getOriginOwner().getPackageName() + "."))
                .map(access -> access.getOrigin())
                .filter(origin -> !origin.getModifiers().contains(JavaModifier.STATIC))
                .map(JavaCodeUnit::getFullName)
                .toList();
        assertThat(outsideFactories).isEmpty();
    }

    @Test
    void benchUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.colonnade.bench..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.colonnade.memory..",
                        "dev.colonnade.core.*..",
                        "dev.colonnade.scheduler.*..",
                        "dev.colonnade.states.*..")
                .check(CLASSES);
    }

    @Test
    void publicApiNamesNoEclipseCollection() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.colonnade.core", "dev.colonnade.scheduler", "dev.colonnade.states")
                .and()
                .arePublic()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse..")
                .check(CLASSES);
    }

    /** Each layer lists packages that may not use each other. */
    private static void assertOrder(String module, String... layers) {
        Map<String, Integer> ranks = new HashMap<>();
        for (int rank = 0; rank < layers.length; rank++) {
            for (String name : layers[rank].split(" ", -1)) {
                ranks.put(name, rank);
            }
        }
        List<JavaClass> internals = CLASSES.stream()
                .filter(type -> packageIn(module, type).isPresent())
                .toList();
        assertThat(internals).isNotEmpty();
        for (JavaClass type : internals) {
            String own = packageIn(module, type).orElseThrow();
            assertThat(ranks).containsKey(own);
            List<Dependency> backwards = type.getDirectDependenciesFromSelf().stream()
                    .filter(dependency -> packageIn(module, dependency.getTargetClass())
                            .filter(used ->
                                    !used.equals(own) && ranks.getOrDefault(used, layers.length) >= ranks.get(own))
                            .isPresent())
                    .toList();
            assertThat(backwards).isEmpty();
        }
    }

    /** Returns the package directly below a module's root that a class is in. */
    private static Optional<String> packageIn(String module, JavaClass type) {
        String root = "dev.colonnade." + module + ".";
        return Optional.of(type.getPackageName())
                .filter(name -> name.startsWith(root))
                .map(name -> name.substring(root.length()).split("\\.", -1)[0]);
    }
}
