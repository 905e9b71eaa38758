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

    /**
     * Gives the type a version, from 1 on. Raise it when stored values come to mean something else, such as another
     * unit. A snapshot of any other version then needs a {@linkplain Migrations#convert conversion}.
     */
    Resource<T> version(int version);

    /** Checks every value before it is set. Changes made inside a mutable value are not checked. */
    Resource<T> validatedBy(Validator<? super T> validator);

    /** Vets the value that comes from a snapshot. */
    Resource<T> decodedBy(Decoder<T> decoder);

    /** Says how to save and to copy a class: the resource's own, or that of a reference within its record. */
    <R> Resource<T> withCodec(Class<R> reference, Codec<R> codec);

    /** Makes the resource transient: snapshots leave it out, a restore keeps its current value, and a checkpoint copies it only with a copier. */
    Resource<T> notSaved();

    /** Says how to copy a mutable value, for checkpoints and to undo what a failed system changed inside it. */
    Resource<T> copiedBy(UnaryOperator<T> copier);

    /** Returns the copier, if there is one. */
    Optional<UnaryOperator<T>> copier();
}
