package dev.colonnade.core.mutation;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SetLog;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.TickColumns;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.TypeUser;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.Failures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;

/** The hooks of each type, and the queue of structural changes that running hooks have asked for. */
@SuppressWarnings("EnumOrdinal") // A type's lists of hooks are indexed by moment.
public final class HookTable implements TypeUser {
    /** When a hook fires. */
    public enum Moment {
        ADD,
        SET,
        REMOVE,
        DESPAWN
    }

    /** The most failures that one error carries. A million, each with its stack trace, would fill the heap. */
    public static final int FAILURES_KEPT = 100;

    /** How many more rounds of {@code onSet} hooks than there are entities one operation may set off. */
    private static final int SPARE_ROUNDS = 1000;

    final DeferredChanges deferred = new DeferredChanges();

    private final Storage storage;
    private final Access access;
    private final SetLog sets;
    private final Map<ComponentType, List<List<BiConsumer<Entity, Object>>>> byType = new HashMap<>();
    private final List<Throwable> failures = new ArrayList<>();
    private List<ComponentType> hookedTypes = List.of();
    private Bits hookedIds = Bits.EMPTY;
    private List<ComponentType> hookedSparseTypes = List.of();
    private long revision;
    private boolean any;
    private boolean firing;
    private boolean settling;

    /** Whether a hook has run since the last operation ended. Only then can anything be queued or have failed. */
    private boolean fired;

    HookTable(Access access) {
        this.storage = access.storage;
        this.access = access;
        this.sets = access.sets;
    }

    public <T> Subscription add(Moment moment, Class<T> component, BiConsumer<Entity, ? super T> hook) {
        Objects.requireNonNull(hook, "hook");
        if (moment == Moment.SET) {
            trackChanges(storage.types.component(component));
        }
        List<BiConsumer<Entity, Object>> hooks = byType.computeIfAbsent(
                        storage.types.component(component),
                        _ -> List.of(
                                new CopyOnWriteArrayList<>(),
                                new CopyOnWriteArrayList<>(),
                                new CopyOnWriteArrayList<>(),
                                new CopyOnWriteArrayList<>()))
                .get(moment.ordinal());
        BiConsumer<Entity, Object> entry = (entity, value) -> hook.accept(entity, component.cast(value));
        hooks.add(entry);
        recount();
        return () -> {
            hooks.remove(entry);
            recount();
        };
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        return Optional.of("Unsubscribe its hooks")
                .filter(_ -> hookedTypes.stream().anyMatch(hooked -> hooked.layout.type() == type));
    }

    @Override
    public void forget(Set<Class<?>> types) {
        revision++;
        byType.keySet().removeIf(type -> types.contains(type.layout.type()));
    }

    public boolean any() {
        return any;
    }

    /** Returns a number that changes whenever hooks come or go, or types are undefined. */
    long revision() {
        return revision;
    }

    boolean has(ComponentType type) {
        return hookedIds.has(type.id);
    }

    /** Returns whether the entity in a slot and an archetype has a type with hooks. */
    boolean applyTo(int slot, Archetype archetype) {
        for (int i = 0; i < hookedSparseTypes.size(); i++) {
            if (storage.locateSparse(hookedSparseTypes.get(i), slot) >= 0) {
                return true;
            }
        }
        return hookedIds.intersects(archetype.signature);
    }

    /** Returns the types that have hooks, in order of name, which unlike that of ids survives a restore. */
    List<ComponentType> types() {
        return hookedTypes;
    }

    /** Returns whether a hook of some moment applies to the entity in a slot. */
    boolean applyTo(int slot, Moment moment) {
        return hookedTypes.stream()
                .anyMatch(type -> storage.locate(type, slot) >= 0
                        && !byType.getOrDefault(type, List.of())
                                .get(moment.ordinal())
                                .isEmpty());
    }

    public boolean isFiring() {
        return firing;
    }

    /** Fires a type's hooks for the entity in a slot, if it has the type. */
    void fire(Moment moment, ComponentType type, int slot) {
        List<List<BiConsumer<Entity, Object>>> hooks = has(type) ? byType.get(type) : null;
        if (hooks == null || storage.locate(type, slot) < 0) {
            return;
        }
        firing = true;
        fired = true;
        for (BiConsumer<Entity, Object> hook : hooks.get(moment.ordinal())) {
            try {
                hook.accept(storage.entities.entityAt(slot), storage.read(type, storage.locate(type, slot)));
            } catch (RuntimeException | Error e) {
                keep(e);
            }
        }
        firing = false;
        storage.guard.checkOpen();
        if (moment == Moment.ADD) {
            access.noteSet(type, slot);
        }
    }

    /** Runs the user's code as a hook, which may be inside another. */
    void call(Runnable hook) {
        boolean nested = firing;
        firing = true;
        fired = true;
        try {
            hook.run();
        } catch (RuntimeException | Error e) {
            keep(e);
        }
        firing = nested;
        storage.guard.checkOpen();
    }

    /** Tells the {@code onSet} hooks what systems have written since the last call, by the change ticks. */
    public void reportSystemWrites(List<ColonnadeException> failed) {
        long first = access.clock.firstUnreported;
        access.clock.firstUnreported = 0;
        for (int i = 0; first > 0 && i < hookedTypes.size(); i++) {
            if (hookedTypes.get(i).observed) {
                sets.addWrittenFrom(first, hookedTypes.get(i), storage);
            }
        }
        try {
            settle();
        } catch (ColonnadeException e) {
            failed.add(e);
        }
    }

    /** Ends an operation that has failed, but whose writes stand. */
    public void settleAfter(Throwable failure) {
        try {
            settle();
        } catch (ColonnadeException e) {
            failure.addSuppressed(e);
        }
    }

    /** Ends an operation: applies what its hooks queued, and throws what they threw. */
    public void settle() {
        if ((fired || sets.size() > 0) && !settling && !firing && storage.guard.allowsStructural()) {
            drain();
        }
    }

    private void drain() {
        settling = true;
        for (long rounds = 0; sets.size() > 0 || !deferred.isEmpty(); ) {
            try {
                if (sets.size() > 0) {
                    reportSets(++rounds);
                } else {
                    rounds = 0;
                    deferred.next().run();
                }
            } catch (RuntimeException | Error e) {
                keep(e);
            }
        }
        settling = false;
        fired = false;
        storage.guard.checkOpen();
        if (!failures.isEmpty()) {
            ColonnadeException failure = CoreError.HOOK_FAILED.because(
                    "A hook, or a change that it queued, threw " + failures.getFirst(),
                    "Fix the hook. The operation itself was completed.",
                    failures.getFirst());
            throw Failures.withRest(failure, failures);
        }
    }

    /** Reports the writes so far. Those that the hooks make meanwhile are the next round. */
    private void reportSets(long round) {
        int count = sets.size();
        try {
            if (round > (long) SPARE_ROUNDS + storage.entities.slots()) {
                throw CoreError.LIMIT_EXCEEDED.because(
                        "The onSet hooks of " + sets.type(0).name() + " keep setting each other off.",
                        "Make them stop writing once the value is right.");
            }
            for (int i = 0; i < count; i++) {
                if (storage.entities.locationOf(sets.handle(i)) >= 0) {
                    fire(Moment.SET, sets.type(i), (int) sets.handle(i));
                }
            }
        } finally {
            sets.dropFirst(count);
        }
    }

    /** Adding the column of ticks moves rows, which an operation that is firing hooks cannot bear. */
    private void trackChanges(ComponentType type) {
        if (!type.tracksChanged && (firing || access.systemState != null || !storage.guard.allowsStructural())) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "The first onSet hook of " + type.name() + " was added in a hook, a system or an iteration.",
                    "Add it between frames, or in a command.");
        }
        TickColumns.trackChanged(storage, type);
    }

    void keep(Throwable failure) {
        if (failures.size() < FAILURES_KEPT) {
            failures.add(failure);
        }
    }

    private void recount() {
        byType.forEach((type, hooks) ->
                type.observed = !hooks.get(Moment.SET.ordinal()).isEmpty());
        revision++;
        hookedTypes = storage.types.components().stream()
                .filter(type -> byType.getOrDefault(type, List.of()).stream().anyMatch(hooks -> !hooks.isEmpty()))
                .sorted(Comparator.comparing(ComponentType::name))
                .toList();
        hookedIds = Conditions.ids(hookedTypes);
        hookedSparseTypes = hookedTypes.stream().filter(type -> type.sparse).toList();
        any = !hookedTypes.isEmpty();
    }
}
