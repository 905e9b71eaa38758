package dev.colonnade.core;

import dev.colonnade.core.facade.WorldFacade;
import dev.colonnade.core.spatial.GridBuilder;
import dev.colonnade.core.spatial.UniformGrid;
import java.util.Objects;
import java.util.function.Function;

/**
 * Finds the entities near a point, in two or three dimensions. It holds a copy of their positions, and of any carried
 * fields: off the heap, within the world's budget, sorted by cell.
 *
 * <p>A grid is a transient resource of its world. After the schedule's {@code keepCurrent}, a search on the calling
 * thread sees the world as it is, and any number of worker systems that declare {@code readsResource(Grid.class)} see it
 * as it was at their start.
 *
 * <p>Otherwise a system declares {@code writesResource(Grid.class)} and calls {@link #rebuild}. The grid then holds the
 * entities as they were, except that it follows what shuffled and sorted systems set on them or despawn. A search throws
 * {@link CoreError#EXPIRED} before the first rebuild, and until the next one after a restore, a rewind or the failure of
 * a system that changed the grid.
 */
public sealed interface Grid permits UniformGrid {
    /** Starts configuring a grid for a world. */
    static Builder builder(World world) {
        return new GridBuilder(((WorldFacade) Objects.requireNonNull(world, "world")).engine);
    }

    /**
     * Replaces the contents by the selected entities that have the position and the carried fields. One whose position
     * is NaN or infinite is left out. Searches under way expire. If it is refused, the old contents stay. Within a cell,
     * the entities keep the selection's order, or are in order of {@linkplain Component#asIdentity identity}. During a frame the schedule's workers share the work.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if the grid is kept current
     */
    void rebuild(Selection entities);

    /** Returns the number of entities that a search can find. */
    int size();

    /** Returns a cursor for one search at a time. Searches on different cursors may be nested. */
    Neighbours cursor();

    /** Returns a cursor with buffers of its own, to keep. It never has to catch up after an inner search. */
    Neighbours newCursor();

    /** Empties the grid, stops keeping it current, and gives its memory back to the world. */
    void clear();

    /** Configures a grid: two or three axes, in the order x, y, z, and a cell size. */
    sealed interface Builder permits GridBuilder {
        /**
         * Adds an axis over a {@code float} or {@code double} field. Positions outside the bounds are still found, but
         * they crowd the outermost cells.
         */
        Builder axis(Field position, double min, double max);

        /** Adds an axis that wraps around, so that {@code max} is the same place as {@code min}. */
        Builder wrappedAxis(Field position, double min, double max);

        /** Sets the least width of a cell; the usual search radius is a good one. There can be 2^28 cells. */
        Builder cellSize(double size);

        /** Copies fields next to each position, for {@link Neighbours} to read. References cannot be carried. */
        Builder carry(Field... fields);

        /**
         * Creates an empty grid and makes it the resource {@code Grid.class}.
         *
         * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} without two or three axes and a cell size, or
         *     {@link CoreError#ALREADY_DEFINED} if the world has that resource
         */
        Grid build();

        /** Creates an empty grid inside a resource of another class, for a world that has several. */
        <R> R build(Class<R> resource, Function<Grid, R> holder);
    }
}
