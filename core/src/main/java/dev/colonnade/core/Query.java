package dev.colonnade.core;

import dev.colonnade.core.query.QuerySpec;

/**
 * Says which entities to work on, and which of their components. It is an immutable value that belongs to no world:
 * every method returns a new query with one more term, and all terms must hold.
 */
public sealed interface Query permits QuerySpec {
    /** Returns the query for every entity that is not {@link Disabled}. */
    static Query all() {
        return QuerySpec.ALL;
    }

    /** Requires components, or a bundle's, and allows reading their columns. */
    Query read(Class<?>... types);

    /** Requires components, or a bundle's, and allows reading and writing their columns. */
    Query write(Class<?>... types);

    /** Allows reading the columns of components where {@link Rows#has} finds them. */
    Query optional(Class<?>... types);

    /** Requires components without reading them. */
    Query with(Class<?>... types);

    /** Leaves out entities that have any of these components. */
    Query without(Class<?>... types);

    /** Requires at least one of these components. */
    Query anyOf(Class<?>... types);

    /** Requires an enum component to have this value. */
    Query is(Enum<?> value);

    /** Requires a component, and one of its {@code boolean} fields to have this value. */
    Query is(BooleanField field, boolean value);

    /** Requires any of these components to have been added since the system last ran. Repeat it to require all. */
    Query added(Class<?>... types);

    /** Requires any of these components to have been added or written since the system last ran. Repeat it for all. */
    Query changed(Class<?>... types);

    /** Requires the entity's direct parent in the built-in hierarchy to have a component. */
    Query parentHas(Class<?> type);

    /** Requires the entity's target in a relation to have a component. */
    Query parentHas(Relation relation, Class<?> type);

    /** Requires an edge to an entity. It costs what that entity's sources cost, however large the world. */
    Query related(Relation relation, Entity target);

    /** Requires a link to an entity. It costs what that entity's sources cost, however large the world. */
    Query related(Link<?> link, Entity target);

    /** Requires an edge to any entity. */
    Query hasTarget(Relation relation);

    /** Requires a link to any entity. */
    Query hasTarget(Link<?> link);

    /** Leaves out the entities that have an edge to any other. */
    Query hasNoTarget(Relation relation);

    /** Leaves out the entities that have a link to any other. */
    Query hasNoTarget(Link<?> link);

    /** Requires an edge from any entity. */
    Query hasSources(Relation relation);

    /** Requires a link from any entity. */
    Query hasSources(Link<?> link);

    /** Requires the entity's edge to have been made, cut or pointed elsewhere since the system last ran. */
    Query changed(Relation relation);

    /** Requires a link from the entity to have been made, cut or set since the system last ran. */
    Query changed(Link<?> link);

    /** Requires the entity to have no parent in the built-in hierarchy. */
    Query isRoot();

    /** Requires the entity to have children in the built-in hierarchy. */
    Query hasChildren();

    /** Matches {@link Disabled} entities too. To match only them, use {@code with(Disabled.class)}. */
    Query includingDisabled();
}
