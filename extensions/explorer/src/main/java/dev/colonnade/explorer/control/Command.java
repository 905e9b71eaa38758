package dev.colonnade.explorer.control;

/** What an editable page can ask for. */
public sealed interface Command {
    record Pause() implements Command {}

    record Resume() implements Command {}

    /** Lets one of the host's frames run, and pauses. */
    record Step() implements Command {}

    record Rewind(long checkpoint) implements Command {}

    record Edit(String entity, String field, String value) implements Command {}

    record SwitchGroup(String group, boolean enabled) implements Command {}

    record RequestState(String machine, int variant) implements Command {}
}
