package dev.colonnade.core;

import dev.colonnade.core.command.StandaloneBuffer;

/**
 * Commands that their owner plays back, on the world's thread, from {@link World#newCommandBuffer}. It can be reused. A
 * {@code spawn} holds its entity slot until it is applied or discarded. After a restore or a rewind, a buffer that holds
 * commands refuses to apply them or to record more, with {@link CoreError#EXPIRED}, until it is discarded.
 */
public sealed interface CommandBuffer extends Commands permits StandaloneBuffer {
    /**
     * Plays every command back and leaves the buffer empty.
     *
     * @throws ColonnadeException {@link CoreError#COMMAND_FAILED} afterwards, if any failed: for the first, with the
     *     others suppressed
     */
    void apply();

    /** Forgets every command, and frees the slots of its spawns, whose handles never come alive. */
    void discard();
}
