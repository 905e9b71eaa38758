package dev.colonnade.core.system;

/** What a scheduler hands to a running system: it knows the thread context that it runs on. */
public interface HasThreadContext {
    ThreadContext threadContext();
}
