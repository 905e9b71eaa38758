package dev.colonnade.memory;

import java.lang.ref.Cleaner;

/** Frees what its owner dropped without closing. The library's one cleaner thread ends when its classes are unloaded. */
public final class Cleanup {
    private static final Cleaner CLEANER = Cleaner.create();

    private Cleanup() {}

    /** Runs an action once: when told to, or when the owner is unreachable. The action must not refer to the owner. */
    public static Cleaner.Cleanable register(Object owner, Runnable action) {
        return CLEANER.register(owner, action);
    }
}
