package dev.colonnade.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void firstFailureCarriesTheOthersEvenIfItWasThrownTwice() {
        var first = new IllegalStateException("first");
        var second = new IllegalStateException("second");
        var failures = new ArrayList<>(List.of(first, first, second));

        assertThatThrownBy(() -> Failures.throwFirst(failures)).isSameAs(first);

        assertThat(first.getSuppressed()).containsExactly(second);
        assertThat(failures).isEmpty();
    }
}
