package dev.colonnade.core.snapshot.checkpoint;

import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.resource.ResourceSlot;
import dev.colonnade.core.spi.Image;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A copy of the resources and the seed. Copiers are the user's code and may throw, so they run while preparing. */
final class ResourcesImage implements Image {
    private final Engine engine;
    private Map<ResourceSlot, Object> values = Map.of();
    private Map<ResourceSlot, Object> prepared = Map.of();
    private long seed;

    ResourcesImage(Engine engine) {
        this.engine = engine;
    }

    @Override
    public void prepareCapture() {
        prepare(slot -> slot.value);
    }

    @Override
    public void capture() {
        values = prepared;
        seed = engine.seed;
    }

    @Override
    public void prepareRewind() {
        prepare(values::get);
    }

    @Override
    public void rewind() {
        engine.resources.slots().forEach(slot -> slot.value = prepared.get(slot));
        engine.seed = seed;
    }

    private void prepare(Function<ResourceSlot, @Nullable Object> source) {
        prepared = new HashMap<>();
        for (ResourceSlot slot : engine.resources.slots()) {
            Object value = source.apply(slot);
            if (value != null) {
                prepared.put(slot, slot.descriptor.copy(value));
            }
        }
    }
}
