package dev.colonnade.core;

/** The errors of worlds and their data, each with the rule that was broken. */
public enum CoreError implements ErrorCode {
    /** A component or an event is a record or an enum that can be laid out in columns. */
    NOT_A_COMPONENT("A component or an event is a record or an enum that can be laid out in columns."),
    /** A named module opens the packages of its components to dev.colonnade.core. */
    NOT_OPEN("A named module opens the packages of its components to dev.colonnade.core."),
    /** A type is defined once, before its first use, under a name of its own. */
    ALREADY_DEFINED("A type is defined once, before its first use, under a name of its own."),
    /** A field is named by its path and its type. */
    NO_SUCH_FIELD("A field is named by its path and its type."),
    /** A stored value is complete and passes its type's validator. */
    INVALID_VALUE("A stored value is complete and passes its type's validator."),
    /** An argument is within its stated range. */
    INVALID_ARGUMENT("An argument is within its stated range."),
    /** The entity is alive. */
    DEAD_ENTITY("The entity is alive."),
    /** The entity has the component. */
    MISSING_COMPONENT("The entity has the component."),
    /** A resource is set before it is read. */
    MISSING_RESOURCE("A resource is set before it is read."),
    /** Structural changes wait for iterations and systems to end. */
    STRUCTURAL_CHANGE("Structural changes wait for iterations and systems to end."),
    /** A query or a system declares all that it touches. */
    UNDECLARED_ACCESS("A query or a system declares all that it touches."),
    /** Columns belong to components stored in archetypes, and only unvalidated ones are writable. */
    NO_COLUMN("Columns belong to components stored in archetypes, and only unvalidated ones are writable."),
    /** A view is used only inside the callback that received it. */
    EXPIRED("A view is used only inside the callback that received it."),
    /** A world is not used after it is closed. */
    CLOSED("A world is not used after it is closed."),
    /** A world stays within its memory budget. */
    OUT_OF_MEMORY("A world stays within its memory budget."),
    /** A world stays within the documented limits. */
    LIMIT_EXCEEDED("A world stays within the documented limits."),
    /** A reader keeps up with its events, unless their type has a capacity. */
    EVENTS_LOST("A reader keeps up with its events, unless their type has a capacity."),
    /** An edge joins two different entities, and a hierarchy stays a forest. */
    INVALID_EDGE("An edge joins two different entities, and a hierarchy stays a forest."),
    /** A command can be carried out when it is played back. */
    COMMAND_FAILED("A command can be carried out when it is played back."),
    /** A hook returns normally. */
    HOOK_FAILED("A hook returns normally."),
    /** A sharded world does only what gives the same result at any number of shards. */
    NOT_SHARDABLE("A sharded world does only what gives the same result at any number of shards."),
    /** A snapshot is a file that Colonnade wrote. */
    NOT_A_SNAPSHOT("A snapshot is a file that Colonnade wrote."),
    /** A snapshot is read by the version that wrote it, or by a later one. */
    NEWER_SNAPSHOT("A snapshot is read by the version that wrote it, or by a later one."),
    /** A snapshot is complete, and as it was written. */
    DAMAGED_SNAPSHOT("A snapshot is complete, and as it was written."),
    /** A snapshot or a checkpoint fits the world that it is put into. */
    SNAPSHOT_MISMATCH("A snapshot or a checkpoint fits the world that it is put into."),
    /** A reference that Colonnade cannot save or copy itself has a codec. */
    NO_CODEC("A reference that Colonnade cannot save or copy itself has a codec."),
    /** A file, a stream or a connection can be read and written. */
    IO_FAILED("A file, a stream or a connection can be read and written."),
    /** A packet is complete, and as its sender made it. */
    DAMAGED_PACKET("A packet is complete, and as its sender made it."),
    /** A sender and its receiver describe their replication alike. */
    PACKET_MISMATCH("A sender and its receiver describe their replication alike.");

    private final String expected;

    CoreError(String expected) {
        this.expected = expected;
    }

    @Override
    public String expected() {
        return expected;
    }
}
