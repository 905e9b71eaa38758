package dev.colonnade.core.type;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Event;
import java.util.Objects;

/** An event type's descriptor. It drops events quietly only if the user set its capacity. */
public record EventSpec<T>(Class<T> type, String name, int capacity, boolean dropsQuietly) implements Event<T> {
    public static final int DEFAULT_CAPACITY = 65_536;

    public static <T> EventSpec<T> of(Class<T> type) {
        Shapes.layout(type);
        return new EventSpec<>(type, type.getSimpleName(), DEFAULT_CAPACITY, false);
    }

    @Override
    public Event<T> named(String newName) {
        return new EventSpec<>(type, Objects.requireNonNull(newName, "name"), capacity, dropsQuietly);
    }

    @Override
    public Event<T> withCapacity(int events) {
        if (events < 0) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The capacity of " + name + " is " + events + ".", "Give 0 or more.");
        }
        return new EventSpec<>(type, name, events, true);
    }
}
