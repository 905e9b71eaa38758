package dev.colonnade.core;

import dev.colonnade.core.facade.SnapshotFacade;
import dev.colonnade.core.snapshot.format.Inventory;
import dev.colonnade.core.snapshot.format.StoredLinks;
import dev.colonnade.core.snapshot.format.StoredType;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A saved world, or some of its entities, in memory or in a file. It holds the entities with their handles and their
 * order, components, resources, relations, links, states, the seed and the clock, and leaves transient types out. To rewind
 * a running world, a {@link Checkpoint} is faster and keeps more.
 *
 * <p>A snapshot is immutable, and any thread may use it. Every failure, of a file too, is a {@link ColonnadeException}
 * and changes neither the world nor the file that was to be replaced.
 */
public sealed interface Snapshot permits SnapshotFacade {
    /**
     * Saves a world on the heap.
     *
     * @throws ColonnadeException {@link CoreError#NO_CODEC} if a saved type has a reference that {@linkplain Component#withCodec needs a codec} and has none
     */
    static Snapshot of(World world) {
        return SnapshotFacade.of(world, null);
    }

    /**
     * Saves some living entities and the edges between them on the heap, for {@link #importInto}. A handle
     * of any other entity is saved as {@link Entity#NONE}.
     *
     * @throws ColonnadeException {@link CoreError#SNAPSHOT_MISMATCH} if a codec leaves a handle {@linkplain Codec#rewriteHandles unrewritten}
     */
    static Snapshot of(World world, List<Entity> entities) {
        return SnapshotFacade.of(world, List.copyOf(Objects.requireNonNull(entities, "entities")));
    }

    /** Streams a world to a file, with no copy on the heap. The file is replaced whole or not at all, and
     * keeps its owner and permissions where the process may set them. A link is followed, and a read-only file refused. */
    static void save(World world, Path file) {
        SnapshotFacade.save(world, file);
    }

    /** Returns the snapshot in a file, which each use opens and streams anew. A missing file shows only then. */
    static Snapshot at(Path file) {
        return SnapshotFacade.at(file);
    }

    /** Reads one snapshot onto the heap, and leaves the stream open just after it. */
    static Snapshot read(InputStream in) {
        return SnapshotFacade.read(in);
    }

    /**
     * Returns a hash of the state that a snapshot would hold, for spotting two runs that diverge. It counts the order
     * of entities, treats all NaNs alike, and skips references that a snapshot could not save. It is not cryptographic.
     */
    static long hash(World world) {
        return SnapshotFacade.hash(world);
    }

    /**
     * As {@link #hash}, with {@linkplain Component#asIdentity identities} in the place of handles, and without any order
     * of entities. It leaves out the entities' state markers and stacks. A handle inside a reference counts by its bits.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if the world has no identity component
     */
    static long hashByIdentity(World world) {
        return SnapshotFacade.hashByIdentity(world);
    }

    /**
     * As {@link #hashByIdentity}, for the entities that match a query, with each one's values in the place of an identity.
     * It counts their components, and the edges and links among them. It leaves out the clock, the seed, resources and
     * {@link Replica}, so peers agree whatever their frame rates and handles. A handle of any other entity counts as
     * {@link Entity#NONE}.
     */
    static long hashByValue(World world, Query query) {
        return SnapshotFacade.hashByValue(world, query);
    }

    /** Writes this snapshot to a file, as {@link #save(World, Path)} does. */
    void save(Path file);

    /** Writes this snapshot to a stream, and leaves it open. */
    void write(OutputStream out);

    /** Returns this snapshot, set to adapt to types that have changed since it was saved. */
    Snapshot migratedBy(Migrations migrations);

    /**
     * Replaces a world's contents, between frames. Afterwards there are no events and every component counts as added.
     * Only {@link Hooks#onRewind} fires. Until all is checked, the world's memory budget has to hold both its old contents and the new.
     *
     * <p>The world must know the relations, the links and a file's types, by definition or by use, and have the schedule and the state machines that
     * the saved one had, unless {@link Migrations} leave them out.
     *
     * @throws ColonnadeException {@link CoreError#SNAPSHOT_MISMATCH} if it does not fit the world or holds only a
     *     selection, {@link CoreError#INVALID_VALUE} if a value is refused, or for a bad file
     *     {@link CoreError#IO_FAILED}, {@link CoreError#NOT_A_SNAPSHOT}, {@link CoreError#NEWER_SNAPSHOT} or
     *     {@link CoreError#DAMAGED_SNAPSHOT}
     */
    void restore(World world);

    /**
     * Adds the entities to a world under new handles, rewrites their edges and the handles in their fields, arrays, lists and {@linkplain Codec#rewriteHandles codecs' values}, and then fires
     * the add hooks. Resources, the seed and the clock are not imported.
     *
     * @return the new handles: in the order in which the entities were listed, or for a whole world by their index
     */
    List<Entity> importInto(World world);

    /** Verifies the checksums and says what the snapshot holds. It needs none of the classes. */
    Contents contents();

    /**
     * Streams the stored rows to a visitor, as they were saved and without any of the classes. Each batch has passed its
     * checksum, but damage further on shows only when it is reached.
     */
    void scan(RowVisitor visitor);

    /**
     * Receives a snapshot's rows in batches of at most 4,096, which it may keep. A column is an array of its field's
     * {@linkplain Type#fieldTypes type}, with an element for each row.
     */
    @FunctionalInterface
    interface RowVisitor {
        /** Receives some entities' values of one component type, with a column for each of its fields. */
        void components(Type type, List<Entity> entities, List<Object> columns);

        /** Receives each entity once, before its components. */
        default void entities(List<Entity> entities) {}

        /** Receives some of a relation's edges. */
        default void edges(Relation relation, List<Entity> sources, List<Entity> targets) {}

        /** Receives some links of one kind, with a column for each field of their record. */
        default void links(LinkType type, List<Entity> sources, List<Entity> targets, List<Object> columns) {}

        /** Receives a resource, as columns of one row. */
        default void resource(Type type, List<Object> columns) {}
    }

    /** What a snapshot holds. */
    sealed interface Contents permits Inventory {
        /** Returns whether it holds a whole world, and so can be restored as well as imported. */
        boolean isWholeWorld();

        /** Returns the number of entities. */
        int entities();

        /** Returns the component types, in order of name. */
        List<Type> components();

        /** Returns the resources, in order of name. */
        List<Type> resources();

        /** Returns the number of edges of each relation that has any, in order of name. */
        Map<Relation, Integer> relations();

        /** Returns the kinds of link that have any, in order of name. */
        List<LinkType> links();

        /** Returns the names of the sections that other modules added, such as {@code schedule}. */
        List<String> sections();
    }

    /** A component type or a resource, as a snapshot describes it. */
    sealed interface Type permits StoredType {
        /** Returns the name of the type. */
        String name();

        /** Returns the version of the type. */
        int version();

        /** Returns the number of values. */
        int count();

        /** Returns each field's path and what it holds, such as {@code float} or {@code enum[IDLE, BUSY]}, in order. */
        Map<String, String> fields();

        /**
         * Returns the class in which {@link Snapshot#scan} gives each field's values, in order: a primitive, {@link Entity},
         * {@code String} (for an enum too), an array of primitives ({@code byte[]} for what a codec wrote) or {@code List}.
         */
        List<Class<?>> fieldTypes();
    }

    /** A kind of link, as a snapshot describes it. */
    sealed interface LinkType permits StoredLinks {
        /** Returns the name of the links. */
        String name();

        /** Returns whether they are directed. */
        boolean isDirected();

        /** Returns the number of links. */
        int count();

        /** Returns the record that each carries, if there is one. */
        Optional<Type> type();
    }
}
