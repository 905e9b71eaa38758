package dev.colonnade.core.facade;

import dev.colonnade.core.Resources;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.type.Shapes;
import java.util.Objects;
import java.util.Optional;

/** A world's resources. A running system's writes are credited to it, so that they can be rolled back. */
public record ResourcesFacade(Engine engine) implements Resources {
    @Override
    public void set(Object value) {
        writable(Shapes.classOf(Objects.requireNonNull(value, "value"))).set(value, engine.access.systemState);
    }

    @Override
    public <T> void set(Class<T> type, T value) {
        writable(type).set(Objects.requireNonNull(value, "value"), engine.access.systemState);
    }

    @Override
    public <T> T get(Class<T> type) {
        return type.cast(cell(type).get(engine.access.systemState));
    }

    @Override
    public <T> Optional<T> find(Class<T> type) {
        return Optional.ofNullable(cell(type).find(engine.access.systemState)).map(type::cast);
    }

    @Override
    public boolean remove(Class<?> type) {
        ResourceCell cell = writable(type);
        boolean present = cell.value != null;
        cell.set(null, engine.access.systemState);
        return present;
    }

    private ResourceCell writable(Class<?> type) {
        engine.storage.guard.checkWritable();
        return cell(type);
    }

    private ResourceCell cell(Class<?> type) {
        engine.storage.guard.checkReachable();
        return engine.resources.of(type);
    }
}
