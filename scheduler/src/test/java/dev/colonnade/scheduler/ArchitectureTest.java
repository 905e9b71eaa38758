package dev.colonnade.scheduler;

import dev.colonnade.checks.ArchitectureCheck;
import org.junit.jupiter.api.Test;

class ArchitectureTest extends ArchitectureCheck {
    ArchitectureTest() {
        super(
                "scheduler",
                "clock worker graph",
                "lift",
                "lower",
                "kernel",
                "system",
                "plan",
                "run",
                "inspect plugin",
                "spi",
                "facade");
    }

    @Test
    void rootTypesReachImplementationsOnlyInFactories() {
        assertRootTypesReachImplementationsOnlyInFactories();
    }
}
