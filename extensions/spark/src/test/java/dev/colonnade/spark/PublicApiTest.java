package dev.colonnade.spark;

import dev.colonnade.checks.PublicApiCheck;

class PublicApiTest extends PublicApiCheck {
    PublicApiTest() {
        super("spark");
    }
}
