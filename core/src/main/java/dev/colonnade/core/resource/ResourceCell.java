package dev.colonnade.core.resource;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.type.ResourceSpec;
import org.jspecify.annotations.Nullable;

/** Holds one resource, and its old value while a system that wrote it may still fail. */
public final class ResourceCell {
    public final int id;
    public final ResourceSpec<?> descriptor;
    public @Nullable Object value;

    /** Whether a grid was built in it, so that a system that writes it may take memory. */
    public boolean holdsGrid;

    /** Frees the lattice that was last built in it, which a rewind or a removal of the resource leaves in the world. */
    public @Nullable Runnable releaseLattice;

    /** The run that has already saved the old value. */
    private long savedAt;

    ResourceCell(int id, ResourceSpec<?> descriptor) {
        this.id = id;
        this.descriptor = descriptor;
    }

    /** Returns the value. A system that may mutate it has it copied first, if there is a copier. */
    public @Nullable Object find(@Nullable SystemState systemState) {
        if (systemState != null && descriptor.copier().isPresent() && mayMutate(systemState)) {
            save(systemState);
        }
        return value;
    }

    public Object get(@Nullable SystemState systemState) {
        Object found = find(systemState);
        if (found == null) {
            throw CoreError.MISSING_RESOURCE.because(
                    "The world has no resource " + descriptor.name() + ".", "Add it with world.resources().set(...).");
        }
        return found;
    }

    /** Replaces the value, or with null removes it. */
    public void set(@Nullable Object newValue, @Nullable SystemState systemState) {
        if (newValue != null) {
            descriptor.rules().validate(descriptor.type().cast(newValue));
        }
        if (systemState != null) {
            systemState.noteWrite();
            save(systemState);
        }
        value = newValue;
    }

    private boolean mayMutate(SystemState systemState) {
        return systemState.writesResources.has(id) || !systemState.readsResources.has(id);
    }

    private void save(SystemState systemState) {
        if (systemState.undoesWrites && savedAt != systemState.tick) {
            Object old = value == null ? null : descriptor.copy(value);
            savedAt = systemState.tick;
            systemState.onFailure(() -> value = old);
        }
    }
}
