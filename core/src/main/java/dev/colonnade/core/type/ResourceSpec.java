package dev.colonnade.core.type;

import dev.colonnade.core.Resource;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A resource's descriptor. */
public final class ResourceSpec<T> extends ValueSpec<T, Resource<T>> implements Resource<T> {
    private final Optional<UnaryOperator<T>> copier;

    private ResourceSpec(Class<T> type, ValueRules<T> rules, Optional<UnaryOperator<T>> copier) {
        super(type, rules);
        this.copier = copier;
    }

    public static <T> ResourceSpec<T> of(Class<T> type) {
        return new ResourceSpec<>(type, ValueRules.defaults(type), Optional.empty());
    }

    /** Returns a copy of a value if there is a copier, and the value itself if not. */
    public Object copy(Object value) {
        return copier.isPresent() ? copier.get().apply(type().cast(value)) : value;
    }

    @Override
    public Resource<T> copiedBy(UnaryOperator<T> function) {
        return new ResourceSpec<>(type(), rules(), Optional.of(Objects.requireNonNull(function, "copier")));
    }

    @Override
    public Optional<UnaryOperator<T>> copier() {
        return copier;
    }

    @Override
    public String toString() {
        return "Resource[" + name() + "]";
    }

    @Override
    Resource<T> with(ValueRules<T> changed) {
        return new ResourceSpec<>(type(), changed, copier);
    }

    @Override
    Object ownSetting() {
        return copier;
    }
}
