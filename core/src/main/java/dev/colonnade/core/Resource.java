package dev.colonnade.core;

import dev.colonnade.core.type.ResourceSpec;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Describes a resource: one value per world, of any class. */
public sealed interface Resource<T> extends ValueDescriptor<T> permits ResourceSpec {
    /** Returns the default descriptor. */
    static <T> Resource<T> of(Class<T> type) {
        return ResourceSpec.of(type);
    }

    /** Gives the resource another name. */
    Resource<T> named(String name);

    /** Checks every value before it is set. Changes made inside a mutable value are not checked. */
    Resource<T> validatedBy(Validator<? super T> validator);

    /** Vets the value that comes from a snapshot. */
    Resource<T> decodedBy(Decoder<T> decoder);

    /** Says how snapshots save a class: the resource's own, or that of a reference field of its record. */
    <R> Resource<T> withCodec(Class<R> reference, Codec<R> codec);

    /** Makes the resource transient: snapshots leave it out, and a restore keeps its current value. */
    Resource<T> notSaved();

    /** Says how to copy a mutable value. Without a copier, changes inside it are neither rolled back nor rewound. */
    Resource<T> copiedBy(UnaryOperator<T> copier);

    /** Returns the copier, if there is one. */
    Optional<UnaryOperator<T>> copier();
}
