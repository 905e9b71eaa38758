package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.Stream;

/** The assertion for a {@link ColonnadeException}. */
final class Refusals {
    private Refusals() {}

    /** Fails unless the action throws an error of this kind whose message has all of the phrases. */
    static ColonnadeException assertRefused(ErrorCode code, Runnable action, String... phrases) {
        ColonnadeException thrown = assertThrows(ColonnadeException.class, action::run);
        assertThat(thrown.code()).as(thrown::toString).isEqualTo(code);
        Stream.of(phrases).forEach(assertThat(thrown)::hasMessageContaining);
        return thrown;
    }
}
