package dev.colonnade.core.facade;

import dev.colonnade.core.Resources;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.resource.ResourceSlot;
import dev.colonnade.core.type.Shapes;
import java.util.Objects;
import java.util.Optional;

/** A world's resources. A running system's writes are credited to it, so that they can be rolled back. */
public record ResourcesFacade(Engine engine) implements Resources {
    @Override
    public void set(Object value) {
        writable(Shapes.classOf(Objects.requireNonNull(value, "value"))).set(value, engine.access.actor);
    }

    @Override
    public <T> void set(Class<T> type, T value) {
        writable(type).set(Objects.requireNonNull(value, "value"), engine.access.actor);
    }

    @Override
    public <T> T get(Class<T> type) {
        return type.cast(slot(type).get(engine.access.actor));
    }

    @Override
    public <T> Optional<T> find(Class<T> type) {
        return Optional.ofNullable(slot(type).find(engine.access.actor)).map(type::cast);
    }

    @Override
    public boolean remove(Class<?> type) {
        ResourceSlot slot = writable(type);
        boolean present = slot.value != null;
        slot.set(null, engine.access.actor);
        return present;
    }

    private ResourceSlot writable(Class<?> type) {
        engine.storage.guard.checkWritable();
        return slot(type);
    }

    private ResourceSlot slot(Class<?> type) {
        engine.storage.guard.checkReachable();
        return engine.resources.of(type);
    }
}
