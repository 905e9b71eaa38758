package dev.colonnade.data;

import dev.colonnade.checks.ArchitectureCheck;

class ArchitectureTest extends ArchitectureCheck {
    ArchitectureTest() {
        super("data", "table", "read write", "log", "cli");
    }
}
