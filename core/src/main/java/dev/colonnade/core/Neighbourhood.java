package dev.colonnade.core;

import dev.colonnade.core.lattice.Region;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Some cells of a {@link Lattice}, around a centre. It is an immutable value, and each method looks at the lattice anew.
 *
 * <p>Cells outside a bounded axis are left out, and no cell comes twice on a wrapped one. Cells are in order of their
 * offset from the centre, by z, then y, then x. The agents of one cell are in order of kind, then of
 * {@linkplain Component#asIdentity identity} or else {@link Entity#index}.
 */
public sealed interface Neighbourhood permits Region {
    /** Returns the same cells and the centre. */
    Neighbourhood withCentre();

    /** Returns the same cells, with only the agents of one of the lattice's {@linkplain Lattice.Builder#kinds kinds}. */
    Neighbourhood only(Enum<?> kind);

    /** Returns the number of agents. */
    int count();

    /** Returns the agents, in a list that later changes leave as it is. */
    List<Entity> agents();

    /** Returns any of the agents, each as likely. */
    Optional<Entity> randomAgent(RandomGenerator random);

    /** Returns the cells, with coordinates inside the lattice. */
    List<Coordinates> cells();

    /** Returns any of the cells, each as likely. */
    Optional<Coordinates> randomCell(RandomGenerator random);

    /** Returns any of the cells that hold none of this neighbourhood's agents, each as likely. */
    Optional<Coordinates> randomEmpty(RandomGenerator random);
}
