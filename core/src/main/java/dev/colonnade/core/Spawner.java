package dev.colonnade.core;

import dev.colonnade.core.mutation.ColumnSpawn;
import java.util.List;

/** Takes the rows of {@link World#spawnColumns}, batch by batch. It is valid only inside the callback that receives it. */
public sealed interface Spawner permits ColumnSpawn {
    /** Returns the fields that a batch has a column for: those of each component in turn, a bundle's depth-first. */
    List<Field> fields();

    /**
     * Copies a batch off the heap, and runs each value through its constructor and its validator. The arrays may be
     * filled again afterwards. A failure refuses the whole spawn, even if the callback catches it.
     *
     * @param rows how many elements to take from the start of each column
     * @param columns for each of the {@link #fields}, an array of its {@linkplain Field#type type}
     * @throws ColonnadeException {@link CoreError#INVALID_VALUE}, naming the first row that is refused, or {@link
     *     CoreError#INVALID_ARGUMENT} for a column that is missing, too short or of another type
     */
    void add(int rows, List<?> columns);

    /** Returns the number of rows accepted so far. After {@link CoreError#INVALID_VALUE} it is the refused row's number. */
    int count();
}
