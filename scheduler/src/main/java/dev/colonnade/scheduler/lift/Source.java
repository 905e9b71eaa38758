package dev.colonnade.scheduler.lift;

import java.lang.reflect.Field;

/** Where a value that is the same for every row comes from. A slot is the index of an earlier source. */
sealed interface Source {
    /** A value that the lambda captured. */
    record Captured(int index) implements Source {}

    record Resource(Class<?> type) implements Source {}

    record StaticField(Field field) implements Source {}

    record InstanceField(int slot, Field field) implements Source {}

    record Cast(int slot, Class<?> type) implements Source {}

    record Ordinal(int slot) implements Source {}

    enum Moment implements Source {
        DT,
        STEP,
        ALPHA,
        RANDOM_KEY
    }
}
