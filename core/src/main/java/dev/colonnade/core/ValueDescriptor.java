package dev.colonnade.core;

import java.util.Optional;

/** What the descriptors of stored values, components and resources, can be asked. */
public sealed interface ValueDescriptor<T> extends Descriptor<T> permits Component, Resource {
    /** Returns the version that snapshots record for the type; by default 1. */
    int version();

    /** Returns whether snapshots leave the type out. */
    boolean isTransient();

    /** Returns the check that every value passes, if the type is validated. */
    Optional<Validator<? super T>> validator();

    /** Returns the check for values that come from a snapshot, if there is one. */
    Optional<Decoder<T>> decoder();

    /** Returns the codec given for references of a class, if there is one. */
    <R> Optional<Codec<R>> codec(Class<R> reference);
}
