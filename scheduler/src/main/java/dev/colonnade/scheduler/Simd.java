package dev.colonnade.scheduler;

/** Whether {@code update} and {@code forEach} systems run as vector code. Every choice gives the same results. */
public enum Simd {
    /** A system starts scalar, and changes to vector code once that has been compiled in the background. */
    AUTO,

    /** No vector code is generated. */
    OFF,

    /**
     * Vector code runs from the first frame, even without an optimising compiler or under a debugger. It is very
     * slow until the JIT has compiled it, so this is for tests.
     */
    EAGER
}
