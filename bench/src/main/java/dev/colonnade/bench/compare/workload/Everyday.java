package dev.colonnade.bench.compare.workload;

import java.util.function.LongSupplier;

/**
 * One library's empty world, which one of these methods fills for work that is more than arithmetic on an entity's own
 * components. First values and arithmetic are those of {@link EverydayRules}.
 */
public interface Everyday extends AutoCloseable {
    /** One frame of the work, and a sum over what the frames so far have computed. */
    record Work(Runnable frame, LongSupplier checksum) {}

    /** One system turns every ship, and another moves it along its heading. The sum is of the positions. */
    Work trigonometry(int entities);

    /** Every entity steers towards the position of another, whose handle it holds. The sum is of the velocities. */
    Work lookup(int entities);

    /**
     * One system counts every life down. Another replaces the entities that reach 0 by new ones with x and y exchanged,
     * once its loop is over. The sum is of the positions and the lives.
     */
    Work respawn(int entities);

    /** One system moves every local position, and another adds each to its parent's global one. The sum is of the latter. */
    Work hierarchy(int entities);

    /** One entity in {@link EverydayRules#RARITY} burns, and adds its x to its damage. The sum is of the damage. */
    Work rareQuery(int entities);

    /** The same with the rare component stored apart from the others, where the library offers the choice. */
    default Work sparseQuery(int entities) {
        return rareQuery(entities);
    }

    /**
     * Every entity moves, and then adds up the offsets and velocities of all within a distance of 1, itself included.
     * The sum is of those totals and their counts.
     */
    Work neighbours(int entities);

    /** Compiles the work ahead of its first frame, where the library offers that. */
    default void warmUp() {}

    @Override
    default void close() {}
}
