package dev.colonnade.core;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Saves and loads values that have no columns: reference fields, and resources other than records and enums. */
public interface Codec<T> {
    /** Writes a value, which is never null. */
    void write(T value, DataOutput out) throws IOException;

    /** Reads what {@link #write} wrote. The input may be damaged: throw to refuse it. */
    T read(DataInput in) throws IOException;
}
