package dev.colonnade.core;

import dev.colonnade.core.command.StandaloneBuffer;

/** Commands that their owner plays back, on the world's thread. */
public sealed interface CommandBuffer extends Commands permits StandaloneBuffer {
    /**
     * Plays every command back and leaves the buffer empty.
     *
     * @throws ColonnadeException afterwards, if any failed: for the first, with the others suppressed
     */
    void apply();
}
