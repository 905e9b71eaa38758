package dev.colonnade.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.colonnade.checks.ArchitectureCheck;
import org.junit.jupiter.api.Test;

class ArchitectureTest extends ArchitectureCheck {
    ArchitectureTest() {
        super("spark", "store net", "shard sweep", "cluster");
    }

    /** Without a module declaration, the compiler does not check this. */
    @Test
    void onlyThePublicApiOfOtherModulesIsUsed() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.colonnade.memory..", "dev.colonnade.[core|scheduler|states|data].*..")
                .check(new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages("dev.colonnade.spark"));
    }
}
