package dev.colonnade.core.resource;

import dev.colonnade.core.CoreError;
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
    private final Map<Class<?>, ResourceCell> byType = new HashMap<>();
    private final List<ResourceCell> cells = new ArrayList<>();
    private int nextId;

    public ResourceStore(TypeRegistry types) {
        this.types = types;
    }

    public List<ResourceCell> all() {
        return cells;
    }

    /** Returns a resource's cell if it is in use. Unlike {@link #of}, it is safe on workers. */
    public @Nullable ResourceCell peek(Class<?> type) {
        return byType.get(type);
    }

    public ResourceCell of(Class<?> type) {
        ResourceCell cell = byType.get(type);
        if (cell == null) {
            cell = new ResourceCell(nextId++, types.describedOr(ResourceSpec.of(type)));
            byType.put(type, cell);
            cells.add(cell);
        }
        return cell;
    }

    /** Returns the empty cell of a transient resource, for a grid or a lattice to be put in, or throws. */
    public ResourceCell vacantForIndex(Class<?> type, String noun) {
        if (!types.describedOr(ResourceSpec.of(type).notSaved()).isTransient()) {
            String name = type.getSimpleName();
            throw CoreError.ALREADY_DEFINED.because(
                    name + " is already in use as a resource that is saved, which a " + noun + " cannot be.",
                    "Build the " + noun + " before the first frame, or first define Resource.of(" + name
                            + ".class).notSaved().");
        }
        ResourceCell cell = of(type);
        if (cell.value != null) {
            throw CoreError.ALREADY_DEFINED.because(
                    "The world already has the resource " + cell.descriptor.name() + ".",
                    "Give a further " + noun
                            + " a class of its own with build(resource, holder), or remove the old one.");
        }
        return cell;
    }

    public ResourceCell withId(int id) {
        return cells.stream().filter(cell -> cell.id == id).findFirst().orElseThrow();
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        ResourceCell cell = peek(type);
        return Optional.of("Remove the resource").filter(_ -> cell != null && cell.value != null);
    }

    @Override
    public void forget(Set<Class<?>> undefined) {
        byType.keySet().removeAll(undefined);
        cells.removeIf(cell -> undefined.contains(cell.descriptor.type()));
    }
}
