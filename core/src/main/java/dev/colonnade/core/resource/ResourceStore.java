package dev.colonnade.core.resource;

import dev.colonnade.core.type.ResourceSpec;
import dev.colonnade.core.type.TypeRegistry;
import dev.colonnade.core.type.TypeUser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A world's resources, in order of first use. */
public final class ResourceStore implements TypeUser {
    private final TypeRegistry types;
    private final Map<Class<?>, ResourceSlot> byType = new HashMap<>();
    private final List<ResourceSlot> slots = new ArrayList<>();
    private int nextId;

    public ResourceStore(TypeRegistry types) {
        this.types = types;
    }

    public List<ResourceSlot> slots() {
        return slots;
    }

    /** Returns a resource's slot if it is in use. Unlike {@link #of}, it is safe on workers. */
    public @Nullable ResourceSlot peek(Class<?> type) {
        return byType.get(type);
    }

    public ResourceSlot of(Class<?> type) {
        ResourceSlot slot = byType.get(type);
        if (slot == null) {
            slot = new ResourceSlot(nextId++, types.describedOr(ResourceSpec.of(type)));
            byType.put(type, slot);
            slots.add(slot);
        }
        return slot;
    }

    public ResourceSlot withId(int id) {
        return slots.stream().filter(slot -> slot.id == id).findFirst().orElseThrow();
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        ResourceSlot slot = peek(type);
        return Optional.of("Remove the resource").filter(_ -> slot != null && slot.value != null);
    }

    @Override
    public void forget(Set<Class<?>> undefined) {
        byType.keySet().removeAll(undefined);
        slots.removeIf(slot -> undefined.contains(slot.descriptor.type()));
    }
}
