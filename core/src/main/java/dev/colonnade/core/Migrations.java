package dev.colonnade.core;

import dev.colonnade.core.snapshot.load.MigrationRules;
import dev.colonnade.core.snapshot.load.MigrationSpec;
import java.util.Optional;
import java.util.function.Function;

/**
 * Says how a snapshot's types became today's; see {@link Snapshot#migratedBy}. It is an immutable value. Reordered
 * fields and constants, numbers widened without loss, and new fields need no migration.
 *
 * <p>A type is a component or a resource, and goes by its present name unless a method says otherwise. A field is a
 * path, such as {@code min.x}; the value of an enum component, or of a state machine, is the field {@code value}.
 * The paths within the elements of an array or a list continue its own, as in {@code items.weight}. A
 * migration that finds nothing to do in a snapshot is ignored, so one value serves files of any age.
 */
public sealed interface Migrations permits MigrationSpec {
    /** Returns the migrations that change nothing. */
    static Migrations none() {
        return MigrationSpec.NONE;
    }

    /** Reads a stored type as one of another name. */
    Migrations renameType(String stored, String now);

    /** Reads a stored field, or all those of a nested record, under another path. */
    Migrations renameField(String type, String stored, String now);

    /** Reads a stored enum constant as another. Several may become one. */
    Migrations renameConstant(String type, String field, String stored, String now);

    /** Reads a stored relation as one of another name. */
    Migrations renameRelation(String stored, String now);

    /** Reads stored links as those of another name. Their record migrates as a type does. */
    Migrations renameLink(String stored, String now);

    /** Leaves a type out, by its stored name. */
    Migrations dropType(String stored);

    /** Leaves a stored field out, or all those of a nested record. */
    Migrations dropField(String type, String stored);

    /** Leaves a relation's edges out, by its stored name. */
    Migrations dropRelation(String stored);

    /** Leaves a kind of link out, by its stored name. */
    Migrations dropLink(String stored);

    /**
     * Leaves out what another module saved, by a name from {@link Snapshot.Contents#sections}. Dropping {@code
     * "schedule"}, the clock, lets a world without a schedule restore a snapshot of one that had one.
     */
    Migrations dropSection(String name);

    /** Leaves out every type, field, relation, link and section that the world lacks. An unknown constant becomes the default. */
    Migrations dropUnknown();

    /**
     * Lifts the limit of 65,536 archetypes without entities, for a file that you trust. Each costs about a kilobyte of
     * heap, which no memory budget covers.
     */
    Migrations keepEmptyArchetypes();

    /** Gives a field that a snapshot lacks this value, in place of zero, false, null, no entity or the first constant. */
    Migrations defaultValue(String type, String field, Object value);

    /**
     * Builds each value of one {@linkplain Component#version version} of a stored type with a function, in place of all
     * other migrations of that type. Each old version has a conversion of its own, straight to today's class.
     *
     * <p>If the class still has the stored name, version and fields, old values could not be told from new ones, and the
     * snapshot is refused with {@link CoreError#SNAPSHOT_MISMATCH}. Raise the type's version.
     */
    <T> Migrations convert(String stored, int version, Class<T> now, Function<Fields, ? extends T> function);

    /** Converts version 1, which is that of a type that names none. */
    <T> Migrations convert(String stored, Class<T> now, Function<Fields, ? extends T> function);

    /** Returns what these migrations say about each name, for the reader of another format, such as scenes. */
    Rules rules();

    /** The answers that a reader needs. A type that is given with a field goes by its present name. */
    sealed interface Rules permits MigrationRules {
        /** Returns a stored type's present name, or nothing if it is dropped. */
        Optional<String> type(String stored);

        /** Returns a stored field's present path, or nothing if it is dropped. */
        Optional<String> field(String type, String stored);

        /** Returns the present name of a stored constant, in a field that goes by its present path. */
        String constant(String type, String field, String stored);

        /** Returns a stored relation's present name, or nothing if it is dropped. */
        Optional<String> relation(String stored);

        /** Returns the present name of stored links, or nothing if they are dropped. */
        Optional<String> link(String stored);

        /** Returns the value that {@link Migrations#defaultValue} gave a field. */
        Optional<Object> defaultValue(String type, String field);

        /** Returns the conversion of one version of a stored type. */
        Optional<Conversion> conversion(String stored, int version);

        /** Returns whether {@link Migrations#dropUnknown} was asked for. */
        boolean dropsUnknown();
    }

    /**
     * What was given to {@link #convert}.
     *
     * @param type the class that stored values become
     * @param function builds a value from the stored fields
     */
    record Conversion(Class<?> type, Function<Fields, ?> function) {}

    /** The stored fields of one value, valid during the call that receives them. Each format's reader implements it. */
    interface Fields {
        /** Returns whether the snapshot has a field. */
        boolean has(String path);

        /**
         * Returns a field: a primitive as its own type, an {@link Entity}, a {@code String}, an enum constant as its
         * name, an array of primitives, and a reference with a codec as the {@code byte[]} that it wrote. Any other array
         * or list is a {@code List} of such values. A record in it is a {@code Map} by path, or if its only field is
         * named {@code value}, that field.
         *
         * @throws ColonnadeException if the field is missing, null or of another type
         */
        <V> V get(String path, Class<V> type);

        /** As {@link #get}, but returns nothing for a field that is missing or null. */
        <V> Optional<V> find(String path, Class<V> type);
    }
}
