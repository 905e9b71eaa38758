package dev.colonnade.explorer;

import dev.colonnade.checks.PublicApiCheck;

class PublicApiTest extends PublicApiCheck {
    PublicApiTest() {
        super("explorer");
    }
}
