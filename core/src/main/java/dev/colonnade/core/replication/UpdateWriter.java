package dev.colonnade.core.replication;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.mutation.EdgeEditor;
import dev.colonnade.core.mutation.EntityWriter;
import dev.colonnade.core.mutation.HookTable;
import dev.colonnade.core.mutation.LinkEditor;
import dev.colonnade.core.mutation.Mutator;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.EdgeWalker;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.memory.Failures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/**
 * Makes an update's changes through the world's ordinary writers, so that hooks, indexes and change ticks follow. A hook
 * may despawn any entity meanwhile, so each step looks first.
 */
final class UpdateWriter {
    private final Protocol protocol;
    private final Storage storage;
    private final Mutator mutator;
    private final EntityWriter writer;
    private final Replicas replicas;
    private final Update update;
    private final boolean hasRequirements;
    private final List<Throwable> hookFailures = new ArrayList<>();

    UpdateWriter(Protocol protocol, Replicas replicas, Update update) {
        this.protocol = protocol;
        this.storage = protocol.storage;
        this.mutator = protocol.engine.mutator;
        this.writer = protocol.engine.writer;
        this.replicas = replicas;
        this.update = update;
        this.hasRequirements = Stream.of(protocol.components)
                .anyMatch(type -> !type.descriptor.required().isEmpty());
    }

    void write() {
        storage.entities.reserve(update.spawned.length);
        LongStream.of(update.spawned).forEach(_ -> storage.entities.claim());
        try {
            despawn();
            // A hook that follows a field's handle finds that entity alive.
            for (Update.Entry entry : update.entries) {
                if (update.named.contains((int) entry.handle()) && storage.entities.isClaimed(entry.handle())) {
                    spawn(entry, new Object[0]);
                }
            }
            update.entries.forEach(this::writeComponents);
            for (int kind = 0; kind < protocol.relations.length; kind++) {
                writeEdges(mutator.edges(protocol.relations[kind].relation), update.edges.get(kind));
            }
            update.links.forEach(this::writeLinks);
        } catch (RuntimeException e) {
            storage.guard.checkOpen();
            LongStream.of(update.spawned).forEach(mutator::forfeit);
            if (e instanceof ColonnadeException refusal && refusal.code() == CoreError.OUT_OF_MEMORY) {
                throw CoreError.OUT_OF_MEMORY.because(
                        "A packet was applied only in part. " + refusal.detail(),
                        "Free some memory or raise memoryBudget. The next packet that fits completes this one.",
                        refusal);
            }
            throw e;
        }
    }

    void throwHookFailures() {
        if (!hookFailures.isEmpty()) {
            throw Failures.withRest((ColonnadeException) hookFailures.getFirst(), hookFailures);
        }
    }

    private void despawn() {
        long[] handles = new long[update.gone.size()];
        for (int i = 0; i < handles.length; i++) {
            handles[i] = replicas.handleOf(update.gone.get(i));
        }
        LongHashSet going = LongHashSet.newSetWith(handles);
        for (long handle : handles) {
            detachStaying(handle, going);
        }
        for (int i = 0; i < handles.length; i++) {
            long handle = handles[i];
            step(handle, () -> writer.despawn(handle));
            replicas.remove(update.gone.get(i));
        }
    }

    /** Keeps a despawn from taking along the children that the server still sends. */
    private void detachStaying(long parent, LongHashSet going) {
        if (!isAlive(parent) || !protocol.engine.relations.hasChildren((int) parent)) {
            return;
        }
        for (EdgeTable edges : List.copyOf(protocol.engine.relations.tables())) {
            if (edges.relation.isHierarchy()) {
                for (Entity child : new EdgeWalker(edges, storage.entities).sources(Entity.fromLong(parent))) {
                    long handle = child.toLong();
                    if (replicas.remoteOf(handle) != 0 && !going.contains(handle)) {
                        step(handle, () -> mutator.edges(edges.relation).unrelate(handle));
                    }
                }
            }
        }
    }

    private void spawn(Update.Entry entry, Object[] values) {
        Object[] marked = Arrays.copyOf(values, values.length + 1);
        marked[values.length] = replicas.add(entry.remote(), entry.handle());
        try {
            put(entry.handle(), marked);
        } catch (RuntimeException e) {
            // Left listed, it would pass for a replica that the client has despawned.
            replicas.remove((int) entry.remote());
            throw e;
        }
    }

    private void writeComponents(Update.Entry entry) {
        long handle = entry.handle();
        boolean isNew = storage.entities.isClaimed(handle);
        if (!isNew && !isAlive(handle)) {
            return;
        }
        List<ComponentType> unwanted = unwanted(entry, isNew);
        if (isNew) {
            spawn(entry, entry.values());
        } else if (entry.values().length > 0) {
            put(handle, entry.values());
        }
        for (ComponentType type : unwanted) {
            step(handle, () -> writer.remove(handle, type.layout.type()));
        }
    }

    /** Returns the components that go, and those that the server lacks but a requirement would add here. */
    private List<ComponentType> unwanted(Update.Entry entry, boolean isNew) {
        List<ComponentType> unwanted = new ArrayList<>(0);
        int[] codes = entry.codes();
        for (int part = 0, at = 0; part < protocol.components.length; part++) {
            ComponentType type = protocol.components[part];
            boolean isListed = at < codes.length && codes[at] / 2 == part;
            boolean isSent = isListed && codes[at++] % 2 == 1;
            boolean goes = isListed || entry.remote() != 0;
            if (!isSent && (goes || hasRequirements)) {
                boolean isHeld = !isNew && storage.locate(type, (int) entry.handle()) >= 0;
                if (isHeld ? goes : hasRequirements) {
                    unwanted.add(type);
                }
            }
        }
        return unwanted;
    }

    private void put(long handle, Object[] values) {
        PackedValues packed = writer.packed;
        int from = packed.size();
        try {
            packed.addAll(values);
            if (storage.entities.isClaimed(handle)) {
                var _ = writer.spawn(handle, writer.planOf(from), packed, from);
            } else {
                writer.set(handle, writer.planOf(from), packed, from);
            }
        } catch (ColonnadeException e) {
            keepIfFromHook(e);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        } finally {
            packed.truncate(from);
        }
    }

    /** Edges that move are all cut first, so that no cycle arises on the way. */
    private void writeEdges(EdgeEditor editor, List<Update.Edge> edges) {
        EdgeTable table = editor.table();
        for (Update.Edge edge : edges) {
            int old = table.target((int) edge.source());
            long target = old == EdgeTable.NONE ? 0 : storage.entities.handleAt(old);
            // The client may attach a root to an entity of its own.
            if (target != 0 && target != edge.target() && (edge.target() != 0 || replicas.remoteOf(target) != 0)) {
                step(edge.source(), () -> editor.unrelate(edge.source()));
            }
        }
        edges.sort(Comparator.comparingInt(Update.Edge::laterSiblings).reversed());
        for (Update.Edge edge : edges) {
            if (isAlive(edge.source()) && isAlive(edge.target())) {
                if (table.hasEdge((int) edge.source(), (int) edge.target())) {
                    table.moveToEnd((int) edge.source());
                    table.noteReordering((int) edge.target());
                } else {
                    step(edge.source(), () -> editor.relate(edge.source(), edge.target()));
                }
            }
        }
    }

    private void writeLinks(Update.Targets targets) {
        LinkTable table = protocol.links[targets.kind()];
        LinkEditor editor = mutator.links(table.link);
        long source = targets.source();
        List<Long> stale = new ArrayList<>();
        table.forEachTarget((int) source, slot -> {
            long target = storage.entities.handleAt(slot);
            long remote = replicas.remoteOf(target);
            if (remote != 0
                    && (table.isDirected() || (int) remote > targets.remoteSlot())
                    && !targets.records().containsKey(target)) {
                stale.add(target);
            }
        });
        stale.forEach(target -> step(source, () -> editor.remove(source, target)));
        targets.records().forEach((target, value) -> {
            if (isAlive(target)) {
                step(source, () -> editor.set(source, target, value));
            }
        });
    }

    private void step(long handle, Runnable change) {
        try {
            if (isAlive(handle)) {
                change.run();
            }
        } catch (ColonnadeException e) {
            keepIfFromHook(e);
        }
    }

    /** A hook's failure leaves its operation complete, so the rest of the packet goes on. */
    private void keepIfFromHook(ColonnadeException failure) {
        if (failure.code() != CoreError.HOOK_FAILED) {
            throw failure;
        }
        if (hookFailures.size() < HookTable.FAILURES_KEPT) {
            hookFailures.add(failure);
        }
    }

    private boolean isAlive(long handle) {
        return storage.entities.locationOf(handle) >= 0;
    }
}
