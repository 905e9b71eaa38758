package dev.colonnade.states.world;

import dev.colonnade.states.table.Variants;

/** The two moments of a variant that callbacks and markers belong to. Together with the variant, one is a scope. */
public enum Boundary {
    EXIT(0),
    ENTER(1);

    private final int bit;

    Boundary(int bit) {
        this.bit = bit;
    }

    public int scope(int variant) {
        return 2 * variant + bit;
    }

    /** Returns a number for the moment between two variants, which is that of no scope. */
    public static int between(int from, int to) {
        return ~(from * Variants.MAX + to);
    }

    static int scopes(int variants) {
        return 2 * variants;
    }

    static int variantOf(int scope) {
        return scope / 2;
    }

    static Boundary of(int scope) {
        return scope % 2 == EXIT.bit ? EXIT : ENTER;
    }
}
