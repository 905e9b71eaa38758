package dev.colonnade.core;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** Saves, loads and copies values that have no columns: reference fields, and resources other than records and enums. */
public interface Codec<T> {
    /** Writes a value, which is never null. */
    void write(T value, DataOutput out) throws IOException;

    /** Reads what {@link #write} wrote. The input may be damaged: throw to refuse it. */
    T read(DataInput in) throws IOException;

    /**
     * Puts the entity that {@code replacement} returns in the place of each handle in a value, when a selection is saved
     * and when it is imported. The value has just come from {@link #read}, so it may be changed and returned. By default
     * it is returned as it is.
     *
     * <p>If the result still holds an {@link Entity} that did not come from {@code replacement}, other than {@link
     * Entity#NONE} or in a {@code transient} field, the save or the import is refused.
     */
    default T rewriteHandles(T value, UnaryOperator<Entity> replacement) {
        return value;
    }
}
