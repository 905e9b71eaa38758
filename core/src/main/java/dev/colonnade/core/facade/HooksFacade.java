package dev.colonnade.core.facade;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Hooks;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.mutation.HookTable;
import dev.colonnade.core.storage.Guard;
import java.util.function.BiConsumer;

/** A world's hooks. */
public record HooksFacade(HookTable table, Guard guard) implements Hooks {
    @Override
    public <T> Subscription onAdd(Class<T> type, BiConsumer<Entity, ? super T> hook) {
        return add(HookTable.Moment.ADD, type, hook);
    }

    @Override
    public <T> Subscription onRemove(Class<T> type, BiConsumer<Entity, ? super T> hook) {
        return add(HookTable.Moment.REMOVE, type, hook);
    }

    @Override
    public <T> Subscription onDespawn(Class<T> type, BiConsumer<Entity, ? super T> hook) {
        return add(HookTable.Moment.DESPAWN, type, hook);
    }

    private <T> Subscription add(HookTable.Moment moment, Class<T> type, BiConsumer<Entity, ? super T> hook) {
        guard.checkReachable();
        return guard.guarded(table.add(moment, type, hook));
    }
}
