package dev.colonnade.core.spi;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;

/**
 * State that another module keeps for a world, and that snapshots, checkpoints and the hash must cover. It is added
 * with {@code Sections.add}. The hash covers what {@link #save} writes. No method may fire a user's callback.
 */
public interface Section {
    /** Returns the name under which files hold the section. It is unique in its world, and never changes. */
    String name();

    /** Returns whether the section holds data of entities, and so takes part in saved selections and in imports. */
    default boolean isPerEntity() {
        return false;
    }

    /** Finishes any pending set-up, before a whole world is saved, restored or checkpointed. */
    default void prepare() {}

    /** Writes the state. In a selection, only that of the entities that the output {@link Output#includes}. */
    void save(Output out);

    /** Reads and checks all that {@link #save} wrote, and returns the change that replaces the present state by it. */
    Change restore(Input in);

    /** Returns the change for a snapshot that lacks this section: back to the state that it had when it was added. */
    Change reset();

    /** As {@link #restore}, but adds the entities' data to the present state. Only if {@link #isPerEntity}. */
    default Change importFrom(Input in) {
        throw new UnsupportedOperationException(name() + " holds no data of entities");
    }

    /** Returns a new, empty buffer for one checkpoint. */
    Image newImage();

    /** A checked change that holds all the memory that it needs. One of its methods is called, once. */
    @FunctionalInterface
    interface Change {
        /** Makes the change, after the entities are in place and before an import's hooks. It must not throw. */
        void apply();

        /** Gives the memory back, because something else was refused. */
        default void discard() {}
    }

    /** A stream of little-endian values. */
    interface Output {
        /** Returns whether the whole world is being saved, and not a selection. */
        boolean isWholeWorld();

        /** Returns whether an entity is alive and is being saved. */
        boolean includes(Entity entity);

        /** Writes an entity that is included. */
        void writeEntity(Entity entity);

        /** Writes the low eight bits. */
        void writeByte(int value);

        void writeInt(int value);

        void writeLong(long value);

        void writeString(String value);
    }

    /** What an {@link Output} wrote. It may be damaged, so allocate as values arrive, never by a count. */
    interface Input {
        /** Returns the format version of the snapshot, from 1 on. A section reads every version, and writes the last. */
        int version();

        /** Returns whether the section has more bytes, which lets it end with a part that is optional. */
        boolean hasMore();

        /** Reads an entity, as the handle that will be alive when the change is applied. */
        Entity readEntity();

        /** Reads a value from 0 to 255. */
        int readByte();

        /** Reads an {@code int}, and refuses one that is negative or above a limit. */
        int readCount(int limit);

        long readLong();

        String readString();

        /** Returns whether the user asked for unknown names to be dropped instead of refused. */
        boolean dropsUnknown();

        /** Returns the name that a stored constant of a type, or variant of a state machine, has now. */
        String constantName(String type, String stored);

        /** Returns the name that a stored type, or state machine, has now. */
        String typeName(String stored);

        /** Returns the error for input that no save can have written. The problem is a clause, without a full stop. */
        ColonnadeException damaged(String problem);
    }
}
