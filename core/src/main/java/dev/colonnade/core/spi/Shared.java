package dev.colonnade.core.spi;

import dev.colonnade.core.Subscription;
import java.util.Optional;

/** A plugin's share in something that others may have installed too, such as a state machine. */
public interface Shared extends Subscription {
    /** Returns what goes if this share ends, as conditions {@linkplain Condition#reads(Object) read} it. */
    Optional<Object> lastShareOf();
}
