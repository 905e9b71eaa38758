package dev.colonnade.core.command;

/** The kinds of command. */
enum Command {
    SPAWN("Spawn", false),
    SPAWN_LATER("SpawnLater", false),
    SPAWN_AND_CALL("SpawnLater", false),
    DESPAWN("Despawn", true),
    SET("Put", true),
    REMOVE("Remove", true),
    UPDATE("Update", true),
    RELATE("Relate", true),
    UNRELATE("Unrelate", true),
    LINK("Link", true),
    UNLINK("Unlink", true),
    TRIGGER("Trigger", true),
    RUN("Run", false);

    /** The name in an error. */
    final String title;

    /** Whether it changes an entity, which must be alive. */
    final boolean aimed;

    Command(String title, boolean aimed) {
        this.title = title;
        this.aimed = aimed;
    }

    /** Returns whether it names a second entity, which must be alive too. */
    boolean hasTarget() {
        return this == RELATE || this == LINK || this == UNLINK;
    }
}
