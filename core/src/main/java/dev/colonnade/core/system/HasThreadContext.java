package dev.colonnade.core.system;

/** A running system's frame, for a sibling module that needs the context of its thread. */
public interface HasThreadContext {
    ThreadContext threadContext();
}
