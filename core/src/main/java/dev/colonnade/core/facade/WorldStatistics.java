package dev.colonnade.core.facade;

import dev.colonnade.core.World;

/** A world's figures at one moment. */
public record WorldStatistics(
        int entities, int archetypes, long offHeapBytes, long scratchBytes, long skippedCommands, long seed)
        implements World.Stats {}
