package dev.colonnade.states;

import dev.colonnade.checks.PublicApiCheck;

class PublicApiTest extends PublicApiCheck {
    PublicApiTest() {
        super("states");
    }
}
