package dev.colonnade.scheduler.kernel;

/** One tight loop over a strip. It holds no state, so all systems made from one lambda share it. */
abstract class Stage {
    /** Works on some of a strip's rows, counted from its first. A vector stage goes on to the end of its last vector. */
    abstract void run(Strip strip, int from, int to);
}
