package dev.colonnade.core.system;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Commands;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Events;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Selection;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.command.SystemCommands;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.event.EventBuffer;
import dev.colonnade.core.event.EventStream;
import dev.colonnade.core.mutation.EntityWriter;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.EdgeWalker;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.selection.EntityReader;
import dev.colonnade.core.selection.Selections;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeUser;
import dev.colonnade.core.view.Cursors;
import dev.colonnade.core.view.RowCursor;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thread's commands, events, cursors and journal. It holds a worker system to its declarations. */
public final class ThreadContext extends EntityReader implements TypeUser {
    /** The key of the random numbers that are drawn for no entity. */
    public static final long NO_KEY = 0xFFFF_FFFFL;

    /** What the scheduler hands to the running system. */
    public @Nullable Object frame;

    /** What the passes reuse on this thread. Only they know its class. */
    public @Nullable Object passViews;

    public final Access access;
    public final Cursors cursors;
    public final SystemCommands commands;
    private final Engine engine;
    private final EntityWriter writer;
    private final Selections selections;
    private @Nullable EventBuffer[] buffers = new EventBuffer[0];
    private @Nullable SystemBinding binding;

    /** The buffer that the running task emitted to last, and the id of its layout. */
    private @Nullable EventBuffer lastBuffer;

    private int lastLayout;

    /** Other threads may read a stale value, but never one that is themselves. */
    private @Nullable Thread thread;

    ThreadContext(Engine engine, Access access, Cursors cursors) {
        super(engine.storage, engine.relations);
        this.engine = engine;
        this.access = access;
        this.cursors = cursors;
        this.writer = new EntityWriter(access, cursors, engine.mutator);
        this.commands = new SystemCommands(access, this::currentKey, writer, engine.mutator, engine.relations);
        this.selections = new Selections(access, cursors, engine.mutator, engine.relations, true);
    }

    /** Starts a task of a system. {@code onWorker} says whether it runs as a worker system. */
    public void enter(SystemBinding system, long task, boolean onWorker) {
        binding = system;
        thread = Thread.currentThread();
        access.systemState = system.systemState;
        access.task = task;
        access.onWorker = onWorker;
        if (!onWorker && !system.systemState.direct) {
            storage.guard.deferFor(system.systemState.name);
        }
    }

    public void leave() {
        access.scratch.endTask();
        if (!access.onWorker) {
            storage.guard.deferFor(null);
        }
        binding = null;
        lastBuffer = null;
        thread = null;
        access.systemState = null;
        access.onWorker = false;
    }

    public boolean isInSystem() {
        return access.systemState != null;
    }

    public void checkWorldReachable() {
        storage.guard.checkReachable();
    }

    public static ColonnadeException expired() {
        return Access.expired();
    }

    public Commands commands() {
        checkUsable();
        return commands;
    }

    public Selection select(Query query) {
        checkUsable();
        return selections.of(query);
    }

    /** Returns the slot of the entity being visited (the first, of a run of rows), or -1. */
    public int currentEntityIndex() {
        RowCursor cursor = cursors.outermost();
        return cursor == null ? -1 : cursor.chunk().entityIndex(cursor.row);
    }

    /** Returns the key of the entity being visited (the first, of a run of rows), or that of no entity. */
    public long currentKey() {
        RowCursor cursor = cursors.outermost();
        if (cursor == null) {
            return NO_KEY;
        }
        if (storage.region != null && !access.requireSystem().perEntity) {
            throw ShardRegion.refusal(
                    "draw, emit or issue commands for a run of rows",
                    "Use forEach, or frame.randomFloat(entity, draw).");
        }
        return storage.identities.areUsed()
                ? storage.identities.keyAt(cursor.chunk(), cursor.row)
                : cursor.chunk().entityIndex(cursor.row);
    }

    public long keyOf(Entity entity) {
        return storage.identities.keyOf(entity.toLong());
    }

    /** Sets what the identities of the next task's offspring derive from. */
    public void seedOffspring(long seed) {
        commands.offspringSeed = seed;
    }

    /** Replaces a component or a bundle. A worker may only write what it declared, on the entity that it is visiting. */
    public void set(Entity entity, Object value) {
        Objects.requireNonNull(value, "component");
        checkUsable();
        storage.guard.checkNotReplicated("set a component directly");
        writer.set(entity.toLong(), value);
    }

    public void emit(Object event) {
        Objects.requireNonNull(event, "event");
        Layout layout = Shapes.layout(Shapes.classOf(event));
        EventBuffer buffer = lastBuffer;
        if (buffer == null || lastLayout != layout.id()) {
            buffer = bufferFor(layout);
        }
        if (storage.identities.areUsed()) {
            buffer.spans.noteIssuer(buffer.size(), currentKey());
        }
        buffer.add(layout, event);
    }

    public <T> Events<T> events(Class<T> type) {
        return running().events(type);
    }

    public Events<Entity> removals(Class<?> type) {
        return running().removals(type);
    }

    public <T> T resource(Class<T> type) {
        return type.cast(cell(type, false).get(access.systemState));
    }

    public void setResource(Object value) {
        Objects.requireNonNull(value, "value");
        cell(Shapes.classOf(value), true).set(value, access.systemState);
    }

    /** Returns the target of an entity's edge. Edges are structure, which no worker can change, so they need no declaring. */
    public Optional<Entity> target(Entity source, Relation relation) {
        checkUsable();
        EdgeTable edges = engine.relations.peek(relation);
        return edges == null ? Optional.empty() : new EdgeWalker(edges, storage.entities).target(source);
    }

    @Override
    protected void checkUsable() {
        access.requireSystem();
    }

    @Override
    protected ComponentType permit(Layout layout, int location) {
        if (!access.onWorker) {
            return permitAny(layout);
        }
        SystemState systemState = access.requireSystem();
        ComponentType type = storage.types.peek(layout);
        if (type == null
                || !(systemState.lookups.has(type.id) || (systemState.reads.has(type.id) && isOwn(location)))) {
            throw undeclared("looked up", layout.type(), "looksUp");
        }
        return type;
    }

    public boolean isEnteredHere() {
        return thread == Thread.currentThread();
    }

    @Override
    public void forget(Set<Class<?>> types) {
        release();
        buffers = new EventBuffer[0];
        selections.forget(types);
    }

    void release() {
        access.release();
        commands.shrink();
        Stream.of(buffers).filter(Objects::nonNull).forEach(EventBuffer::release);
    }

    private SystemBinding running() {
        checkUsable();
        return Objects.requireNonNull(binding);
    }

    private boolean isOwn(int location) {
        RowCursor cursor = cursors.outermost();
        return cursor != null && cursor.isAt(location);
    }

    private EventBuffer bufferFor(Layout layout) {
        checkUsable();
        EventBuffer known = layout.id() < buffers.length ? buffers[layout.id()] : null;
        EventBuffer buffer = known != null && known.spans.isAt(access.task) ? known : openSpan(layout);
        lastBuffer = buffer;
        lastLayout = layout.id();
        return buffer;
    }

    private EventBuffer openSpan(Layout layout) {
        SystemState systemState = access.requireSystem();
        EventStream stream = access.onWorker ? engine.streams.peek(layout) : engine.streams.of(layout);
        if (stream == null || (access.onWorker && !systemState.emits.has(stream.id))) {
            throw undeclared("emitted", layout.type(), "emits");
        }
        if (layout.id() >= buffers.length) {
            buffers = Arrays.copyOf(buffers, layout.id() + 1);
        }
        EventBuffer buffer = buffers[layout.id()];
        if (buffer == null) {
            buffer = new EventBuffer(stream, access);
            buffers[layout.id()] = buffer;
        }
        if (buffer.spans.isEmpty()) {
            engine.publisher.noteWritten(buffer);
        }
        buffer.spans.open(access.task, systemState, buffer.size());
        return buffer;
    }

    private ResourceCell cell(Class<?> type, boolean write) {
        Objects.requireNonNull(type, "type");
        SystemState systemState = access.requireSystem();
        if (!access.onWorker) {
            return engine.resources.of(type);
        }
        ResourceCell cell = engine.resources.peek(type);
        if (cell == null
                || !(systemState.writesResources.has(cell.id) || (!write && systemState.readsResources.has(cell.id)))) {
            throw undeclared(
                    write ? "wrote the resource" : "read the resource",
                    type,
                    write ? "writesResource" : "readsResource");
        }
        return cell;
    }

    private ColonnadeException undeclared(String verb, Class<?> type, String setting) {
        String name = type.getSimpleName();
        return access.requireSystem()
                .undeclared(verb + " " + name, "." + setting + "(" + name + ".class)", storage.types);
    }
}
