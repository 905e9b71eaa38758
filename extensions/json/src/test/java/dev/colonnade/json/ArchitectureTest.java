package dev.colonnade.json;

import dev.colonnade.checks.ArchitectureCheck;

class ArchitectureTest extends ArchitectureCheck {
    ArchitectureTest() {
        super("json", "text form", "read write");
    }
}
