package dev.colonnade.core.attachment;

import dev.colonnade.core.Component;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.type.TypeRegistry;
import dev.colonnade.core.type.TypeUser;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What was added to a world between each {@link #start} and {@link #stop}, and how to take it out again. */
public final class WorldAdditions {
    /** Nothing names it, so only what may hold any type at all has a use for it. */
    private record Unnamed() {}

    public final List<Subscription> subscriptions = new ArrayList<>();

    private final World world;
    private final Engine engine;
    private final TypeRegistry types;

    /** The types that were defined expressly, and the resources that were set first. */
    private final Set<Class<?>> own = new LinkedHashSet<>();

    private final List<Class<?>> ownComponents = new ArrayList<>();
    private final List<ResourceCell> ownResources = new ArrayList<>();
    private final Set<Class<?>> firstUsed = new LinkedHashSet<>();
    private final Map<ResourceCell, Object> replaced = new HashMap<>();
    private LongStream.Builder spawned = LongStream.builder();

    private final Map<ResourceCell, Object> resourcesBefore = new HashMap<>();
    private int descriptorsBefore;
    private long[] handlesBefore = {};

    public WorldAdditions(World world) {
        this.world = world;
        this.engine = WorldInternals.of(world).engine;
        this.types = engine.storage.types;
    }

    public void start() {
        engine.storage.guard.recording = subscriptions;
        descriptorsBefore = types.descriptors().size();
        engine.resources.all().stream()
                .filter(cell -> cell.value != null)
                .forEach(cell -> resourcesBefore.put(cell, cell.value));
        handlesBefore = IntStream.range(0, engine.storage.entities.slots())
                .mapToLong(this::livingAt)
                .toArray();
    }

    @SuppressWarnings("ReferenceEquality") // A resource's own equals may be slow, or throw.
    public void stop() {
        engine.storage.guard.recording = null;
        if (engine.storage.guard.isClosed()) {
            return;
        }
        types.descriptors().stream().skip(descriptorsBefore).forEach(this::note);
        for (ResourceCell cell : engine.resources.all()) {
            Object before = resourcesBefore.get(cell);
            if (before == null && cell.value != null) {
                ownResources.add(cell);
                own.add(cell.descriptor.type());
            } else if (before != null && before != cell.value) {
                replaced.putIfAbsent(cell, before);
            }
        }
        for (int slot = 0; slot < engine.storage.entities.slots(); slot++) {
            long handle = livingAt(slot);
            if (handle != 0 && (slot >= handlesBefore.length || handle != handlesBefore[slot])) {
                spawned.add(handle);
            }
        }
        resourcesBefore.clear();
        handlesBefore = new long[0];
    }

    /** Hands over the entities that were spawned. A restore may give their handles to others, so they are not kept here. */
    public long[] takeSpawned() {
        long[] handles = spawned.build().toArray();
        spawned = LongStream.builder();
        return handles;
    }

    /** Gives up what only undoing a failure needs. */
    public void confirm() {
        replaced.clear();
        firstUsed.clear();
    }

    /** Says how checkpoints, and systems other than some, use the own types. */
    public List<String> usesOutside(Collection<SystemBinding> systems) {
        List<String> uses = new ArrayList<>();
        for (TypeUser user : types.users()) {
            if (user instanceof SystemBinding
                    ? !systems.contains(user)
                    : user.useOf(Unnamed.class).isPresent()) {
                own.stream()
                        .flatMap(type -> user.useOf(type).map(use -> use + " (" + type.getSimpleName() + ")").stream())
                        .findFirst()
                        .ifPresent(uses::add);
            }
        }
        return uses;
    }

    /** Returns the steps that despawn some entities and take the own components off the rest, with the links that carry them. Each may throw. */
    public List<Runnable> entityRemovals(long[] handles) {
        List<Runnable> steps = new ArrayList<>();
        LongStream.of(handles).forEach(handle -> steps.add(() -> world.despawn(Entity.fromLong(handle))));
        for (Class<?> type : ownComponents.reversed()) {
            steps.add(() ->
                    world.select(Query.all().with(type).includingDisabled()).remove(type));
        }
        for (Link<?> link : world.linkTypes()) {
            if (link.type().filter(ownComponents::contains).isPresent()) {
                steps.add(() -> world.links(link).clear());
            }
        }
        return steps;
    }

    /** Lets a type be undefined with the own ones, such as that of a service that has gone. */
    public void undefineAlso(Class<?> type) {
        firstUsed.add(type);
    }

    public void removeResources() {
        replaced.forEach((cell, value) -> cell.value = value);
        ownResources.forEach(cell -> cell.value = null);
    }

    /** Forgets the types that nothing else uses. It is for between frames. */
    public void undefineTypes() {
        Set<Class<?>> unused = new HashSet<>(own);
        unused.addAll(firstUsed);
        // One type may be held by another of them, so it takes rounds.
        while (true) {
            Set<Class<?>> free = new HashSet<>(unused);
            while (free.removeIf(type -> types.useOf(type, free).isPresent())) {
                // A type that stays keeps those that it requires.
            }
            if (free.isEmpty()) {
                return;
            }
            types.undefine(free);
            unused.removeAll(free);
        }
    }

    private void note(Descriptor<?> descriptor) {
        if (types.wasAssumed(descriptor)) {
            firstUsed.add(descriptor.type());
        } else {
            own.add(descriptor.type());
            if (descriptor instanceof Component<?>) {
                ownComponents.add(descriptor.type());
            }
        }
    }

    private long livingAt(int slot) {
        EntityTable entities = engine.storage.entities;
        return entities.locationAt(slot) >= 0 ? entities.handleAt(slot) : 0;
    }
}
