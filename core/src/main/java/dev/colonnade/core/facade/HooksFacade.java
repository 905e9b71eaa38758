package dev.colonnade.core.facade;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Hooks;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.Trigger;
import dev.colonnade.core.mutation.EdgeHooks;
import dev.colonnade.core.mutation.HookTable;
import dev.colonnade.core.mutation.Observers;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Guard;
import java.util.Objects;
import java.util.function.BiConsumer;

/** A world's hooks. */
public record HooksFacade(HookTable table, EdgeHooks edgeHooks, Relations relations, Observers observers, Guard guard)
        implements Hooks {
    @Override
    public <T> Subscription onAdd(Class<T> type, BiConsumer<Entity, ? super T> hook) {
        return add(HookTable.Moment.ADD, type, hook);
    }

    @Override
    public <T> Subscription onSet(Class<T> type, BiConsumer<Entity, ? super T> hook) {
        return add(HookTable.Moment.SET, type, hook);
    }

    @Override
    public <T> Subscription on(Class<T> event, BiConsumer<Entity, ? super T> observer) {
        Objects.requireNonNull(observer, "observer");
        return on(event, (entity, value, _) -> observer.accept(entity, value));
    }

    @Override
    public <T> Subscription on(Class<T> event, Trigger.Observer<? super T> observer) {
        guard.checkReachable();
        return guard.guarded(observers.add(event, Objects.requireNonNull(observer, "observer")));
    }

    @Override
    public <T> Subscription onRemove(Class<T> type, BiConsumer<Entity, ? super T> hook) {
        return add(HookTable.Moment.REMOVE, type, hook);
    }

    @Override
    public <T> Subscription onDespawn(Class<T> type, BiConsumer<Entity, ? super T> hook) {
        return add(HookTable.Moment.DESPAWN, type, hook);
    }

    @Override
    public Subscription onRelate(Relation relation, BiConsumer<Entity, Entity> hook) {
        guard.checkReachable();
        return guard.guarded(edgeHooks.add(relations.of(relation), false, hook));
    }

    @Override
    public Subscription onUnrelate(Relation relation, BiConsumer<Entity, Entity> hook) {
        guard.checkReachable();
        return guard.guarded(edgeHooks.add(relations.of(relation), true, hook));
    }

    @Override
    public Subscription onLink(Link<?> link, BiConsumer<Entity, Entity> hook) {
        guard.checkReachable();
        return guard.guarded(edgeHooks.add(relations.of(link), false, hook));
    }

    @Override
    public Subscription onUnlink(Link<?> link, BiConsumer<Entity, Entity> hook) {
        guard.checkReachable();
        return guard.guarded(edgeHooks.add(relations.of(link), true, hook));
    }

    @Override
    public Subscription onRewind(Runnable hook) {
        guard.checkReachable();
        return guard.guarded(observers.addRewindHook(Objects.requireNonNull(hook, "hook")));
    }

    private <T> Subscription add(HookTable.Moment moment, Class<T> type, BiConsumer<Entity, ? super T> hook) {
        guard.checkReachable();
        return guard.guarded(table.add(moment, type, hook));
    }
}
