package dev.colonnade.core.prefab;

import dev.colonnade.core.Entity;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.TypeUser;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives a new entity a reference field of its own. Snapshots know how, and come later in the order of packages. */
public interface ReferenceCopier extends TypeUser {
    /** Returns a copy of a leaf's value with its handles replaced, or the value itself if it can be shared. */
    @Nullable
    Object copy(ComponentType type, int leaf, @Nullable Object value, UnaryOperator<Entity> replacement);
}
