package dev.colonnade.core;

import dev.colonnade.checks.PublicApiCheck;

class PublicApiTest extends PublicApiCheck {
    PublicApiTest() {
        super("core");
    }
}
