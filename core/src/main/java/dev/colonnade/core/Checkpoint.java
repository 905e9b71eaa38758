package dev.colonnade.core;

import dev.colonnade.core.facade.CheckpointFacade;

/**
 * A copy of a running world to rewind to. Beyond what a {@link Snapshot} holds it keeps transient types, events, what
 * each system has seen and the groups' switches, so a replay of the same inputs is exact.
 *
 * <p>Immutable references and resources, and those of transient types, are kept. Arrays, lists and records are copied,
 * as is whatever has a codec or a copier. Anything else is refused with {@link CoreError#NO_CODEC}.
 *
 * <p>It belongs to its world and that world's thread, is used between frames, and lives off the heap within the world's
 * memory budget. An operation that is refused changes neither the world nor the checkpoint.
 */
public sealed interface Checkpoint extends AutoCloseable permits CheckpointFacade {
    /** Copies a world as it is now. */
    static Checkpoint of(World world) {
        return CheckpointFacade.of(world);
    }

    /** Copies the world again, into the same buffers. */
    void capture();

    /** Puts the world back as it was at the last capture, firing only {@link Hooks#onRewind}. It can be repeated. */
    void rewind();

    /** Gives the buffers back to the world. Closing twice, or after the world, is harmless. */
    @Override
    void close();
}
