package dev.colonnade.core;

import dev.colonnade.core.facade.EdgesFacade;
import java.util.List;
import java.util.Optional;

/** The edges of one relation in one world. A source has at most one target. Despawning either end cuts the edge. */
public sealed interface Edges permits EdgesFacade {
    /** Points a source at a target, replacing its edge. Both must be alive, and differ. */
    void relate(Entity source, Entity target);

    /** Removes a source's edge and returns whether it had one. */
    boolean unrelate(Entity source);

    /** Returns a source's target. */
    Optional<Entity> target(Entity source);

    /** Returns the entities that point at a target, in the order in which they came to. */
    List<Entity> sources(Entity target);
}
