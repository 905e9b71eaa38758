package dev.colonnade.core;

import dev.colonnade.core.prefab.PrefabSpec;
import java.util.function.UnaryOperator;

/**
 * Describes an entity, or several with the edges between them, for {@link World#spawn(Prefab)}. It is immutable and
 * belongs to no world: each method returns a variant. Its entities are its <em>members</em>, and the first is its root.
 *
 * <p>Every spawned entity gets its own copy of a reference field that could change, such as an array or a list, by the
 * rules of a {@link Checkpoint}.
 */
public sealed interface Prefab permits PrefabSpec {
    /**
     * Describes an entity with some components or bundles. A later component overrides an earlier one of its type.
     *
     * @throws ColonnadeException {@link CoreError#NOT_A_COMPONENT} for a value of another class
     */
    static Prefab of(Object... components) {
        return PrefabSpec.of(components);
    }

    /**
     * Returns a stand-in for the {@linkplain #named named} member, to use in a component or as the target of an edge or a link. Each
     * spawn replaces it by that member's handle. Where several members have the name, it means the one in the smallest
     * prefab around its use, so a part can be used twice. A spawn refuses a name that is unknown or ambiguous.
     */
    static Entity ref(String name) {
        return PrefabSpec.ref(name);
    }

    /** Adds components or bundles to the root, or replaces those that it has. */
    Prefab with(Object... components);

    /** Takes components, or each of a bundle's, from the root. It then lacks them even if they are {@linkplain Component#requires required}. */
    Prefab without(Class<?>... types);

    /** Gives the root a name, for {@link #ref}. It keeps any that it has. Names are not stored in the world. */
    Prefab named(String name);

    /** Adds a prefab as the root's last child in the built-in hierarchy. */
    Prefab child(Prefab child);

    /**
     * Adds a prefab as the root's last child in any hierarchy.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} for a general relation
     */
    Prefab child(Relation hierarchy, Prefab child);

    /** Adds a prefab that is spawned with the root but is not its child, as the entities of a scene are. */
    Prefab beside(Prefab other);

    /**
     * Points the root's edge at a member's {@link #ref}, or at an entity that must be alive at the spawn. It replaces an
     * earlier edge of the relation. With {@link Relation#PARENT} the root is spawned as the target's child.
     */
    Prefab relate(Relation relation, Entity target);

    /**
     * Points the edge of another member, given by its {@link #ref}, at the root. Such edges are made last, in the order of
     * these calls, so they can order children or {@link Edges#sources} otherwise than the members are.
     */
    Prefab relateFrom(Relation relation, Entity member);

    /** Links the root to a member's {@link #ref}, or to an entity that must be alive at the spawn. */
    Prefab link(Link<Void> link, Entity target);

    /** As {@link #link(Link, Entity)}, with the link's record. It replaces an earlier link to the same target. */
    <T> Prefab link(Link<T> link, Entity target, T value);

    /**
     * Replaces a named member by a variant of it.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if the name is unknown or ambiguous
     */
    Prefab withMember(String name, UnaryOperator<Prefab> variant);
}
