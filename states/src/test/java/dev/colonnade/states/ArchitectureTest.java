package dev.colonnade.states;

import dev.colonnade.checks.ArchitectureCheck;

class ArchitectureTest extends ArchitectureCheck {
    ArchitectureTest() {
        super("states", "table", "world component stack", "facade");
    }
}
