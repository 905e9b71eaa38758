package dev.colonnade.core;

import dev.colonnade.core.facade.HooksFacade;
import java.util.function.BiConsumer;

/**
 * Callbacks for components that come and go. They run on the world's thread, in registration order, for batches too.
 * Structural changes that a hook makes are queued, and applied before the outer call returns. A hook that throws stops
 * nothing: the outer call completes, and then throws {@link CoreError#HOOK_FAILED}.
 */
public sealed interface Hooks permits HooksFacade {
    /** Calls back after an entity gained the component, by spawning too, but not when its value is replaced. */
    <T> Subscription onAdd(Class<T> type, BiConsumer<Entity, ? super T> hook);

    /** Calls back before an entity loses the component, by despawning too. */
    <T> Subscription onRemove(Class<T> type, BiConsumer<Entity, ? super T> hook);

    /** Calls back before an entity with the component is despawned, ahead of its removal hooks. */
    <T> Subscription onDespawn(Class<T> type, BiConsumer<Entity, ? super T> hook);
}
