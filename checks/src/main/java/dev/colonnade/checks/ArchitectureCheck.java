package dev.colonnade.checks;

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
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Holds a module to the order of packages that docs/architecture.md describes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ArchitectureCheck {
    static {
        // The rules need only the names of other libraries' classes, and reading those is most of the time.
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    }

    private final String root;
    private final List<String> layers;
    private final JavaClasses classes;

    /** Takes a module's name and its layers, lowest first. Each lists, with spaces, packages that may not use each other. */
    protected ArchitectureCheck(String module, String... layers) {
        this.root = "dev.colonnade." + module;
        this.layers = List.of(layers);
        this.classes = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages(root);
    }

    protected final void assertRootTypesReachImplementationsOnlyInFactories() {
        List<String> outsideFactories = classes.stream()
                .filter(type -> type.getPackageName().equals(root))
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
    void publicApiNamesNoEclipseCollection() {
        noClasses()
                .that()
                .resideInAPackage(root)
                .and()
                .arePublic()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse..")
                .check(classes);
    }

    @Test
    void packagesUseOnlyThoseBeforeThem() {
        Map<String, Integer> ranks = new HashMap<>();
        for (int rank = 0; rank < layers.size(); rank++) {
            for (String name : layers.get(rank).split(" ", -1)) {
                ranks.put(name, rank);
            }
        }
        List<JavaClass> internals =
                classes.stream().filter(type -> packageIn(type).isPresent()).toList();
        assertThat(internals).isNotEmpty();
        for (JavaClass type : internals) {
            String own = packageIn(type).orElseThrow();
            assertThat(ranks).containsKey(own);
            int ownRank = Objects.requireNonNull(ranks.get(own));
            List<Dependency> backwards = type.getDirectDependenciesFromSelf().stream()
                    .filter(dependency -> packageIn(dependency.getTargetClass())
                            .filter(used -> !used.equals(own) && ranks.getOrDefault(used, layers.size()) >= ownRank)
                            .isPresent())
                    .toList();
            assertThat(backwards).isEmpty();
        }
    }

    /** Returns the package directly below the module's root that a class is in. */
    private Optional<String> packageIn(JavaClass type) {
        return Optional.of(type.getPackageName())
                .filter(name -> name.startsWith(root + "."))
                .map(name -> name.substring(root.length() + 1).split("\\.", -1)[0]);
    }
}
