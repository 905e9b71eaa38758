package dev.colonnade.core;

import org.jspecify.annotations.Nullable;

/**
 * A handle to an entity: 32 bits of index and 32 of generation. It is a value, carries no components, and means
 * something only in the world that issued it. Once its entity is despawned it is never alive again.
 */
public final class Entity {
    /** The handle that is never alive. Its {@code long} form is 0. */
    public static final Entity NONE = new Entity(0);

    private final long bits;

    private Entity(long bits) {
        this.bits = bits;
    }

    /** Returns the handle with these bits. Any value is safe: one that no world issued is simply not alive. */
    public static Entity fromLong(long bits) {
        return new Entity(bits);
    }

    /** Returns the handle's bits, for {@link #fromLong}. */
    public long toLong() {
        return bits;
    }

    /** Returns the slot, which no other living entity of the world shares. */
    public int index() {
        return (int) bits;
    }

    /** Returns which use of the slot this is, counted from 1 and unsigned. */
    public int generation() {
        return (int) (bits >>> 32);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Entity entity && entity.bits == bits;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bits);
    }

    @Override
    public String toString() {
        return bits == 0
                ? "Entity.NONE"
                : "Entity[" + Integer.toUnsignedString(index()) + "v" + Integer.toUnsignedString(generation()) + "]";
    }
}
