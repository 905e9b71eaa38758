package dev.colonnade.explorer;

import dev.colonnade.checks.ArchitectureCheck;

class ArchitectureTest extends ArchitectureCheck {
    ArchitectureTest() {
        super("explorer", "view", "control", "http");
    }
}
