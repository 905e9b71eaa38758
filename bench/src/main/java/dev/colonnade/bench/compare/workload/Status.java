package dev.colonnade.bench.compare.workload;

/** Where an entity of the game is in its life. */
public enum Status {
    SPAWNING,
    ALIVE,
    DEAD
}
