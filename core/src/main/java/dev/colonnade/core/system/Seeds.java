package dev.colonnade.core.system;

import dev.colonnade.memory.Mix;

/** Derives unrelated seeds from a world's seed. */
public final class Seeds {
    private Seeds() {}

    public static long derive(long seed, String name) {
        return Mix.of(seed, name);
    }

    public static long derive(long seed, long number) {
        return Mix.of(seed, number);
    }
}
