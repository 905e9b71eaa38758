package dev.colonnade.core;

import dev.colonnade.checks.ArchitectureCheck;
import org.junit.jupiter.api.Test;

class ArchitectureTest extends ArchitectureCheck {
    ArchitectureTest() {
        super(
                "core",
                "type",
                "storage",
                "change",
                "loop",
                "relation resource event",
                "query",
                "view prefab",
                "mutation",
                "selection command",
                "engine",
                "spatial lattice spi",
                "section",
                "system",
                "conflict attachment inspect",
                "pass",
                "propagation snapshot",
                "shard replication",
                "facade");
    }

    @Test
    void rootTypesReachImplementationsOnlyInFactories() {
        assertRootTypesReachImplementationsOnlyInFactories();
    }
}
