package dev.colonnade.core.event;

import dev.colonnade.core.change.EnableWatchers;
import dev.colonnade.core.event.EventStream.Overflow;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.EventSpec;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.TypeUser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A world's streams: one per event type, and one per component type whose removals are read. */
public final class EventStreams implements TypeUser {
    /** Those who want the removals of {@code Disabled} alone, without a stream, which would slow every despawn. */
    public final EnableWatchers enabling = new EnableWatchers();

    private final Storage storage;
    private final List<EventStream> all = new ArrayList<>();
    private final Map<Layout, EventStream> byLayout = new HashMap<>();
    private final List<ComponentType> logged = new ArrayList<>();
    private @Nullable EventStream[] removals = new EventStream[0];
    private int nextId;

    public EventStreams(Storage storage) {
        this.storage = storage;
    }

    public List<EventStream> all() {
        return all;
    }

    /** Returns an event type's stream if it is in use. Unlike {@link #of}, it is safe on workers. */
    public @Nullable EventStream peek(Layout layout) {
        return byLayout.get(layout);
    }

    public EventStream of(Layout layout) {
        return byLayout.computeIfAbsent(layout, _ -> {
            EventSpec<?> spec = (EventSpec<?>) storage.types.describedOr(EventSpec.of(layout.type()));
            return create(
                    layout,
                    layout.type().getSimpleName() + " events",
                    spec.capacity(),
                    spec.dropsQuietly() ? Overflow.DROP : Overflow.FAIL);
        });
    }

    public EventStream removalsOf(ComponentType type) {
        removals = Arrays.copyOf(removals, Math.max(removals.length, type.id + 1));
        EventStream stream = removals[type.id];
        if (stream == null) {
            stream = create(
                    Layout.OfHandle.LAYOUT,
                    "removals of " + type.name(),
                    EventSpec.DEFAULT_CAPACITY,
                    Overflow.KEEP_SEEN);
            removals[type.id] = stream;
            logged.add(type);
        }
        return stream;
    }

    /** Returns the stream of a type's removals, if a system reads it. */
    public @Nullable EventStream removalLog(ComponentType type) {
        EventStream stream = type.id < removals.length ? removals[type.id] : null;
        return stream == null || stream.readers.isEmpty() ? null : stream;
    }

    /** Returns the types whose removals have had a reader. */
    public List<ComponentType> loggedTypes() {
        return logged;
    }

    public void endFrame() {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).endFrame();
        }
    }

    public EventStream withId(int id) {
        return all.stream().filter(stream -> stream.id == id).findFirst().orElseThrow();
    }

    /** No system reads these streams, so nobody misses what is still in them. */
    @Override
    public void forget(Set<Class<?>> types) {
        for (Layout layout : List.copyOf(byLayout.keySet())) {
            if (types.contains(layout.type())) {
                drop(byLayout.remove(layout));
            }
        }
        for (ComponentType type : storage.types.componentsAmong(types)) {
            if (logged.remove(type)) {
                drop(removals[type.id]);
                removals[type.id] = null;
            }
        }
    }

    private void drop(@Nullable EventStream stream) {
        all.remove(stream);
        Objects.requireNonNull(stream).rows.release();
    }

    public void shrink() {
        all.forEach(stream -> stream.rows.shrink());
    }

    private EventStream create(Layout layout, String description, int capacity, Overflow overflow) {
        all.add(new EventStream(nextId++, layout, description, capacity, overflow, storage.pool));
        return all.getLast();
    }
}
