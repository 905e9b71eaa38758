package dev.colonnade.core;

import java.util.Objects;

/**
 * Describes a kind of edge, from a source entity to one target; see {@link World#edges}. A world knows it by its name.
 *
 * @param name the name used in errors, reports and snapshots
 * @param isHierarchy whether the edges go from child to parent, refuse cycles and despawn children with their parent
 */
public record Relation(String name, boolean isHierarchy) {
    /** The built-in hierarchy. */
    public static final Relation PARENT = hierarchy("parent");

    /** Refuses a null name. */
    public Relation {
        Objects.requireNonNull(name, "name");
    }

    /** Describes a general relation. */
    public static Relation of(String name) {
        return new Relation(name, false);
    }

    /** Describes a hierarchy. */
    public static Relation hierarchy(String name) {
        return new Relation(name, true);
    }
}
