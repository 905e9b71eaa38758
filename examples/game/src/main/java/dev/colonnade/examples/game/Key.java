package dev.colonnade.examples.game;

/** A press is an event. */
enum Key {
    LEFT,
    RIGHT,
    UP,
    DOWN,
    START,
    BUILD,
    PAUSE,
    BACK,
    SAVE,
    LOAD;

    /** The resource that says where the held keys point. */
    record Stick(Vec direction) {}
}
