package dev.colonnade.core.resource;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.change.Actor;
import dev.colonnade.core.type.ResourceSpec;
import org.jspecify.annotations.Nullable;

/** Holds one resource, and its old value while a system that wrote it may still fail. */
public final class ResourceSlot {
    public final int id;
    public final ResourceSpec<?> descriptor;
    public @Nullable Object value;

    /** Whether a grid was built in it, so that a system that writes it may take memory. */
    public boolean holdsGrid;

    /** The run that has already saved the old value. */
    private long savedAt;

    ResourceSlot(int id, ResourceSpec<?> descriptor) {
        this.id = id;
        this.descriptor = descriptor;
    }

    /** Returns the value. A system that may mutate it has it copied first, if there is a copier. */
    public @Nullable Object find(@Nullable Actor actor) {
        if (actor != null && descriptor.copier().isPresent() && mayMutate(actor)) {
            save(actor);
        }
        return value;
    }

    public Object get(@Nullable Actor actor) {
        Object found = find(actor);
        if (found == null) {
            throw CoreError.MISSING_RESOURCE.because(
                    "The world has no resource " + descriptor.name() + ".", "Add it with world.resources().set(...).");
        }
        return found;
    }

    /** Replaces the value, or with null removes it. */
    public void set(@Nullable Object newValue, @Nullable Actor actor) {
        if (newValue != null) {
            descriptor.rules().validate(descriptor.type().cast(newValue));
        }
        if (actor != null) {
            actor.noteWrite();
            save(actor);
        }
        value = newValue;
    }

    private boolean mayMutate(Actor actor) {
        return actor.writesResources.has(id) || !actor.readsResources.has(id);
    }

    private void save(Actor actor) {
        if (actor.undoesWrites && savedAt != actor.tick) {
            Object old = value == null ? null : descriptor.copy(value);
            savedAt = actor.tick;
            actor.onFailure(() -> value = old);
        }
    }
}
