package dev.colonnade.core.spi;

/**
 * One checkpoint's reusable copy of some state. Each direction takes two steps, so that a refusal changes nothing: the
 * first may throw and only takes memory; the second must not throw.
 */
public interface Image {
    default void prepareCapture() {}

    /** Copies the present state into this image. */
    void capture();

    default void prepareRewind() {}

    /** Puts the captured state back, and keeps the copy for later rewinds. */
    void rewind();

    /** Gives the memory back. It is not called once the world is closed. */
    default void release() {}
}
