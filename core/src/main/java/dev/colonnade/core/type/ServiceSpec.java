package dev.colonnade.core.type;

import dev.colonnade.core.Service;
import java.util.Objects;

/** A service's descriptor. */
public record ServiceSpec<T>(Class<T> type, String name) implements Service<T> {
    public static <T> ServiceSpec<T> of(Class<T> type) {
        return new ServiceSpec<>(type, Objects.requireNonNull(type, "type").getSimpleName());
    }

    @Override
    public Service<T> named(String newName) {
        return new ServiceSpec<>(type, Objects.requireNonNull(newName, "name"));
    }
}
