package dev.colonnade.scheduler;

import dev.colonnade.checks.PublicApiCheck;

class PublicApiTest extends PublicApiCheck {
    PublicApiTest() {
        super("scheduler");
    }
}
