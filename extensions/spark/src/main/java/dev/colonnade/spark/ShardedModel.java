package dev.colonnade.spark;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.io.Serializable;
import java.util.function.DoublePredicate;

/** A simulation that can be cut into {@link Shards}. Its systems are those of one world. A record makes a good one. */
public interface ShardedModel extends Serializable {
    /**
     * Returns how far past its region a shard must see, in the units of the last axis: the furthest that an entity moves
     * in a step before it searches, plus the furthest that it searches.
     */
    double halo();

    /** Defines the identity and the other types, builds one grid or lattice, and adds the resources and the systems. */
    void install(Schedule schedule);

    /**
     * Spawns the first entities, each with an identity. It is not called for a run that resumes.
     *
     * @param isHere says whether a coordinate along the last axis is in this shard. It only saves memory: entities
     *     outside are despawned afterwards. Those inside must not depend on its answers.
     */
    void populate(World world, DoublePredicate isHere);
}
