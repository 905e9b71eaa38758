package dev.colonnade.core;

import dev.colonnade.core.type.LinkSpec;
import java.util.Optional;

/**
 * Describes a kind of link: an edge of which an entity can have any number; see {@link World#links}. It is an immutable
 * value that belongs to no world. A world knows it by its name, and refuses one name for two descriptions.
 *
 * @param <T> the record that each link carries, or {@code Void}
 */
public sealed interface Link<T> permits LinkSpec {
    /** Describes directed links that carry nothing. */
    static Link<Void> of(String name) {
        return LinkSpec.of(name);
    }

    /**
     * Describes directed links that each carry a record or an enum. The class's {@link Component} descriptor gives its
     * name, version, validator and decoder. If that is transient, snapshots leave the links out.
     *
     * @throws ColonnadeException {@link CoreError#NOT_A_COMPONENT} if the class could not be a component, or has a
     *     reference field other than a {@code String}
     */
    static <T> Link<T> of(String name, Class<T> type) {
        return LinkSpec.of(name, type);
    }

    /** Makes the links undirected: each end is then both a source and a target of the other. */
    Link<T> undirected();

    /** Returns the name used in errors and snapshots. */
    String name();

    /** Returns whether a link from one entity to another differs from the link back. */
    boolean isDirected();

    /** Returns the class of the record that each link carries, if there is one. */
    Optional<Class<T>> type();
}
