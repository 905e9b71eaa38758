package dev.colonnade.core;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Describes a kind of edge, from a source entity to one target; see {@link World#edges} and {@link World#hierarchy}. It
 * is an immutable value that belongs to no world. A world knows it by its name, and refuses one name for both kinds.
 */
public final class Relation {
    /** The built-in hierarchy. */
    public static final Relation PARENT = hierarchy("parent");

    private final String name;
    private final boolean isHierarchy;

    private Relation(String name, boolean isHierarchy) {
        this.name = Objects.requireNonNull(name, "name");
        this.isHierarchy = isHierarchy;
    }

    /** Describes a general relation: despawning a target cuts its edges and leaves the sources alive. */
    public static Relation of(String name) {
        return new Relation(name, false);
    }

    /** Describes a hierarchy: its edges go from child to parent, refuse cycles and despawn children with their parent. */
    public static Relation hierarchy(String name) {
        return new Relation(name, true);
    }

    /** Returns the name used in errors, reports and snapshots. */
    public String name() {
        return name;
    }

    /** Returns whether it came from {@link #hierarchy}. */
    public boolean isHierarchy() {
        return isHierarchy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Relation relation && relation.name.equals(name) && relation.isHierarchy == isHierarchy;
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + Boolean.hashCode(isHierarchy);
    }

    @Override
    public String toString() {
        return (isHierarchy ? "Hierarchy[" : "Relation[") + name + "]";
    }
}
