package dev.colonnade.core;

import dev.colonnade.core.spatial.GridCursor;

/**
 * A cursor over the entities that a search of a {@link Grid} finds. It is for one thread at a time.
 *
 * <p>Each entity comes once, one at the centre too; on a wrapped axis, at its nearest image. Borders are included. The
 * order is repeatable: by cell, and within a cell that of the rebuild's selection, unless entities have moved since. A
 * centre that is not finite finds nothing. If the grid follows a change during a search, that search keeps the entities
 * and values that it found at its start. A search expires when its grid is rebuilt, cleared, or moved by {@link World#shrink}, and when the world is restored or rewound.
 *
 * <p>Reading without a current entity throws {@link CoreError#EXPIRED}, as do {@link #next}, {@link #entity} and
 * {@code get} once the search has expired. Reading a field that the grid lacks is an
 * {@link CoreError#UNDECLARED_ACCESS}, and a negative size, or the wrong number of axes, an
 * {@link CoreError#INVALID_ARGUMENT}.
 */
public sealed interface Neighbours permits GridCursor {
    /** Starts a search of a circle, in a grid of two axes. */
    Neighbours within(double x, double y, double radius);

    /** Starts a search of a sphere, in a grid of three axes. */
    Neighbours within(double x, double y, double z, double radius);

    /** Starts a search of a box, given by its centre and half of each side, in a grid of two axes. */
    Neighbours inBox(double x, double y, double halfX, double halfY);

    /** Starts a search of a box, given by its centre and half of each side, in a grid of three axes. */
    Neighbours inBox(double x, double y, double z, double halfX, double halfY, double halfZ);

    /**
     * Starts a search of the {@code k} entities nearest to a point, or of all if there are fewer, in a grid of two axes.
     * They come nearest first, so an agent that searches around itself asks for one more.
     */
    Neighbours nearest(double x, double y, int k);

    /** As {@link #nearest(double, double, int)}, in a grid of three axes. */
    Neighbours nearest(double x, double y, double z, int k);

    /** Moves to the next entity, and returns whether there is one. */
    boolean next();

    /** Returns the entity, which may have been despawned since the rebuild. */
    Entity entity();

    /** Returns the offset from the centre to the entity along the first axis. */
    double dx();

    /** Returns the offset along the second axis. */
    double dy();

    /** Returns the offset along the third axis, or 0 if there is none. */
    double dz();

    /** Returns the squared length of the offset. */
    double distanceSquared();

    /** Returns a position field or a carried one. */
    float get(FloatField field);

    /** Returns a position field or a carried one. */
    double get(DoubleField field);

    /** Returns a carried field. */
    int get(IntField field);

    /** Returns a carried field. */
    long get(LongField field);

    /** Returns a carried field. */
    short get(ShortField field);

    /** Returns a carried field. */
    byte get(ByteField field);

    /** Returns a carried field. */
    char get(CharField field);

    /** Returns a carried field. */
    boolean get(BooleanField field);

    /** Returns a carried field. */
    Entity get(EntityField field);

    /** Returns a carried field. */
    <E extends Enum<E>> E get(EnumField<E> field);
}
