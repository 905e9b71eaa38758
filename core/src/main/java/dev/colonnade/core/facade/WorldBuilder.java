package dev.colonnade.core.facade;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.World;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.snapshot.schema.InstanceCopier;

/** Collects a world's settings. */
public final class WorldBuilder implements World.Builder {
    private long seed;
    private long memoryBudget = Long.MAX_VALUE;
    private boolean strictCommands;

    @Override
    public World.Builder seed(long value) {
        seed = value;
        return this;
    }

    @Override
    public World.Builder memoryBudget(long bytes) {
        if (bytes <= 0) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The memory budget is " + bytes + " bytes.", "Give a positive size.");
        }
        memoryBudget = bytes;
        return this;
    }

    @Override
    public World.Builder strictCommands(boolean strict) {
        strictCommands = strict;
        return this;
    }

    @Override
    public World build() {
        return new WorldFacade(new Engine(seed, memoryBudget, new InstanceCopier()), strictCommands);
    }
}
