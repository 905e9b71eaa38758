package dev.colonnade.core;

import dev.colonnade.core.facade.WorldFacade;
import dev.colonnade.core.lattice.DenseLattice;
import dev.colonnade.core.lattice.LatticeBuilder;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * Integer cells in two or three dimensions. It knows which agents are in each cell, and each cell may carry a record.
 *
 * <p>A lattice follows its world: an agent is where its position component says, and a cell's record is a component of
 * the cell's entity. So all that saves, undoes or rewinds components covers the lattice. Code on the calling thread sees
 * every write at once. A worker system declares {@code readsResource(Lattice.class)}, and sees the lattice as it was
 * when the system started.
 *
 * <p>Coordinates run from 0 up to but not including an axis's size, and on a wrapped axis may be any number. One outside
 * a bounded axis, or the wrong number of them, is an {@link CoreError#INVALID_ARGUMENT}. Asking about agents throws
 * {@link CoreError#INVALID_VALUE} while one is outside the bounds, or two share a cell that holds {@linkplain
 * Builder#onePerCell one}.
 */
public sealed interface Lattice permits DenseLattice {
    /** Starts configuring a lattice for a world. */
    static Builder builder(World world) {
        return new LatticeBuilder(((WorldFacade) Objects.requireNonNull(world, "world")).engine);
    }

    /** Returns the number of cells along the first axis. */
    int width();

    /** Returns the number of cells along the second axis. */
    int height();

    /** Returns the number of cells along the third axis, or 1 if there is none. */
    int depth();

    /** Returns whether coordinates name a cell, which they always do on a wrapped axis. */
    boolean contains(int x, int y);

    /** As {@link #contains(int, int)}, in three dimensions. */
    boolean contains(int x, int y, int z);

    /** Returns the neighbourhood that is just one cell. */
    Neighbourhood at(int x, int y);

    /** As {@link #at(int, int)}, in three dimensions. */
    Neighbourhood at(int x, int y, int z);

    /** Returns the square of cells that are at most a radius away along each axis, without its centre. */
    Neighbourhood moore(int x, int y, int radius);

    /** As {@link #moore(int, int, int)}, in three dimensions. */
    Neighbourhood moore(int x, int y, int z, int radius);

    /** Returns the diamond of cells that are at most so many steps along the axes away, without its centre. */
    Neighbourhood vonNeumann(int x, int y, int radius);

    /** As {@link #vonNeumann(int, int, int)}, in three dimensions. */
    Neighbourhood vonNeumann(int x, int y, int z, int radius);

    /** Returns the number of cells that hold no agent. */
    int countEmpty();

    /** Returns any of the cells that hold no agent, each as likely, in a time that is bounded however few they are. */
    Optional<Coordinates> randomEmpty(RandomGenerator random);

    /**
     * Spawns an entity for each cell, all or none, with its {@link Coordinates} and the record that a function gives for it.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if the cells have entities already
     */
    void fill(Function<Coordinates, ?> records);

    /**
     * Returns a cell's entity, through which its record is written.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_VALUE} unless every cell has exactly one entity
     */
    Entity cell(int x, int y);

    /** As {@link #cell(int, int)}, in three dimensions. */
    Entity cell(int x, int y, int z);

    /** Returns a cell's record, whose class is the one given to {@link Builder#cells}. It throws as {@link #cell} does. */
    <T> T get(int x, int y, Class<T> record);

    /** As {@link #get(int, int, Class)}, in three dimensions. */
    <T> T get(int x, int y, int z, Class<T> record);

    /** Removes the lattice and its resource from the world, and frees its memory. Agents and cells' entities stay. */
    void remove();

    /** Configures a lattice: two or three axes, in the order x, y, z, and agents, cell records or both. */
    sealed interface Builder permits LatticeBuilder {
        /** Adds a bounded axis of so many cells. A lattice can have 2^28 cells. */
        Builder axis(int size);

        /** Adds an axis whose last cell is next to its first. */
        Builder wrappedAxis(int size);

        /** Names the agents' position: one field for each axis, all of one component. Disabled entities are left out. */
        Builder agents(IntField... position);

        /** Tells agents apart by an enum, for {@link Neighbourhood#only}. An entity that lacks the field is no agent. */
        Builder kinds(EnumField<?> kind);

        /** Makes it an error for two agents to share a cell. */
        Builder onePerCell();

        /** Names the component that each cell carries. It has no reference field, and is not sparse. */
        Builder cells(Class<?> record);

        /**
         * Creates the lattice and makes it the resource {@code Lattice.class}.
         *
         * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if the settings do not fit together, or {@link
         *     CoreError#ALREADY_DEFINED} if the world has that resource
         */
        Lattice build();

        /** Creates the lattice inside a resource of another class, for a world that has several. */
        <R> R build(Class<R> resource, Function<Lattice, R> holder);
    }
}
