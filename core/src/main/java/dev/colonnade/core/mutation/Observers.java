package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.Trigger;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeUser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The observers of triggered events and of rewinds. They run as hooks, so no edge changes while an event is on its way. */
public final class Observers implements TypeUser {
    /** One event's way up. */
    public static final class Delivery implements Trigger {
        private final Entity origin;
        private boolean stopped;

        private Delivery(Entity origin) {
            this.origin = origin;
        }

        @Override
        public Entity origin() {
            return origin;
        }

        @Override
        public void stop() {
            stopped = true;
        }
    }

    private final Storage storage;
    private final Relations relations;
    private final Mutator mutator;
    private final Map<Class<?>, List<Trigger.Observer<Object>>> byType = new HashMap<>();
    private final List<Runnable> rewindHooks = new CopyOnWriteArrayList<>();

    public Observers(Storage storage, Relations relations, Mutator mutator) {
        this.storage = storage;
        this.relations = relations;
        this.mutator = mutator;
        storage.types.addUser(this);
    }

    /** Throws unless a value can be an event, and the relation, if there is one, is a hierarchy. */
    public static void check(Object event, @Nullable Relation hierarchy) {
        Shapes.layout(Shapes.classOf(Objects.requireNonNull(event, "event")));
        if (hierarchy != null && !hierarchy.isHierarchy()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "An event cannot bubble up '" + hierarchy.name() + "', a general relation, which may have cycles.",
                    "Use a hierarchy, or trigger the event again from an observer.");
        }
    }

    public <T> Subscription add(Class<T> type, Trigger.Observer<? super T> observer) {
        Shapes.layout(type);
        Trigger.Observer<Object> entry = (entity, event, trigger) -> observer.accept(entity, type.cast(event), trigger);
        byType.computeIfAbsent(type, _ -> new CopyOnWriteArrayList<>()).add(entry);
        return () -> byType.computeIfPresent(type, (_, all) -> all.remove(entry) && all.isEmpty() ? null : all);
    }

    public Subscription addRewindHook(Runnable hook) {
        // Gives each registration an identity of its own.
        Runnable entry = () -> mutator.hooks.call(hook);
        rewindHooks.add(entry);
        return () -> rewindHooks.remove(entry);
    }

    public void announceRewind() {
        if (!rewindHooks.isEmpty()) {
            rewindHooks.forEach(Runnable::run);
            mutator.hooks.settle();
        }
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        return byType.containsKey(type) ? Optional.of("Unsubscribe its observers") : Optional.empty();
    }

    public void trigger(long handle, Object event, @Nullable Relation hierarchy) {
        check(event, hierarchy);
        if (!mutator.hooks.isFiring()) {
            storage.guard.checkStructural(
                    "trigger an event", "Use frame.commands().trigger, or that of a command buffer.");
        }
        mutator.requireAliveOrComing(handle);
        EdgeTable edges = hierarchy == null ? null : relations.peek(hierarchy);
        if (storage.entities.locationOf(handle) >= 0) {
            deliver(handle, event, edges);
            mutator.hooks.settle();
            return;
        }
        mutator.hooks.deferred.add(() -> {
            if (storage.entities.locationOf(handle) >= 0) {
                trigger(handle, event, hierarchy);
            }
        });
    }

    private void deliver(long handle, Object event, @Nullable EdgeTable edges) {
        List<Trigger.Observer<Object>> observers = byType.get(Shapes.classOf(event));
        if (observers == null) {
            return;
        }
        Delivery delivery = new Delivery(Entity.fromLong(handle));
        int slot = (int) handle;
        while (slot != EdgeTable.NONE) {
            Entity entity = storage.entities.entityAt(slot);
            for (Trigger.Observer<Object> observer : observers) {
                mutator.hooks.call(() -> observer.accept(entity, event, delivery));
            }
            slot = edges == null || delivery.stopped ? EdgeTable.NONE : edges.target(slot);
        }
    }
}
