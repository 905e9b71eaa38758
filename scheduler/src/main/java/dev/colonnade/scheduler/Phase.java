package dev.colonnade.scheduler;

/** The parts of a frame, in order. Commands are played back after each, and after each fixed step. */
public enum Phase {
    /** Once per frame, first: for input. */
    PRE_UPDATE,
    /** Once per fixed step that is owed, which may be never or several times in a frame: for simulation. */
    FIXED_UPDATE,
    /** Once per frame. It is the default. */
    UPDATE,
    /** Once per frame, before the post-update hooks. */
    POST_UPDATE,
    /** Once per frame, last. */
    RENDER
}
