package dev.colonnade.core;

import dev.colonnade.core.facade.HooksFacade;
import java.util.function.BiConsumer;

/**
 * Callbacks for components and edges that come and go. They run on the world's thread, in registration order, for batches too.
 * Structural changes that a hook makes are queued, and applied before the outer call returns. A hook that throws stops
 * nothing: the outer call completes, and then throws {@link CoreError#HOOK_FAILED}.
 */
public sealed interface Hooks permits HooksFacade {
    /** Calls back after an entity gained the component, by spawning too, but not when its value is replaced. */
    <T> Subscription onAdd(Class<T> type, BiConsumer<Entity, ? super T> hook);

    /**
     * Calls back after the component was added or written, in any way. A system's writes are reported once they can no
     * longer be undone, before its commands are played: once for each entity, and an {@code update}'s only if they
     * changed the value. Writes during an iteration are reported when it ends, and a hook's only if they change a value.
     */
    <T> Subscription onSet(Class<T> type, BiConsumer<Entity, ? super T> hook);

    /** Calls back at each entity that a {@linkplain World#trigger triggered} event of a type reaches. */
    <T> Subscription on(Class<T> event, BiConsumer<Entity, ? super T> observer);

    /** As {@link #on(Class, BiConsumer)}, for an observer that asks where the event began, or stops it. */
    <T> Subscription on(Class<T> event, Trigger.Observer<? super T> observer);

    /** Calls back before an entity loses the component, by despawning too. */
    <T> Subscription onRemove(Class<T> type, BiConsumer<Entity, ? super T> hook);

    /** Calls back before an entity with the component is despawned, ahead of its removal hooks. */
    <T> Subscription onDespawn(Class<T> type, BiConsumer<Entity, ? super T> hook);

    /** Calls back with the source and the target after an edge was made, or pointed at another target. */
    Subscription onRelate(Relation relation, BiConsumer<Entity, Entity> hook);

    /** Calls back before an edge is cut, also by a new target or by despawning either end. */
    Subscription onUnrelate(Relation relation, BiConsumer<Entity, Entity> hook);

    /** Calls back with the source and the target after a link was made, but not when its record is replaced. */
    Subscription onLink(Link<?> link, BiConsumer<Entity, Entity> hook);

    /** Calls back before a link is cut, by despawning either end too. An undirected link is announced once. */
    Subscription onUnlink(Link<?> link, BiConsumer<Entity, Entity> hook);

    /**
     * Calls back after a {@link Checkpoint} was rewound to or a {@link Snapshot} restored, which fire no other hook. It is
     * for what follows a world from outside, such as a log or a cache.
     */
    Subscription onRewind(Runnable hook);
}
