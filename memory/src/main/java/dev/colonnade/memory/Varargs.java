package dev.colonnade.memory;

import java.util.List;
import java.util.Objects;

/** Copies the arrays that users pass to any module. */
public final class Varargs {
    private Varargs() {}

    /** As {@code List.of}, but a null names its argument. */
    public static <T> List<T> copy(T[] values, String name) {
        for (T value : Objects.requireNonNull(values, name)) {
            Objects.requireNonNull(value, name);
        }
        return List.of(values);
    }
}
