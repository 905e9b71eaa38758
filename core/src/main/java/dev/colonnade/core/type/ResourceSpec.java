package dev.colonnade.core.type;

import dev.colonnade.core.Codec;
import dev.colonnade.core.Decoder;
import dev.colonnade.core.Resource;
import dev.colonnade.core.Validator;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A resource's descriptor. */
public record ResourceSpec<T>(Class<T> type, ValueRules<T> rules, Optional<UnaryOperator<T>> copier)
        implements Resource<T> {
    public static <T> ResourceSpec<T> of(Class<T> type) {
        return new ResourceSpec<>(type, ValueRules.defaults(type), Optional.empty());
    }

    /** Returns a copy of a value if there is a copier, and the value itself if not. */
    public Object copy(Object value) {
        return copier.isPresent() ? copier.get().apply(type.cast(value)) : value;
    }

    @Override
    public Resource<T> named(String name) {
        return new ResourceSpec<>(type, rules.named(name), copier);
    }

    @Override
    public Resource<T> validatedBy(Validator<? super T> validator) {
        return new ResourceSpec<>(type, rules.validatedBy(validator), copier);
    }

    @Override
    public Resource<T> decodedBy(Decoder<T> decoder) {
        return new ResourceSpec<>(type, rules.decodedBy(decoder), copier);
    }

    @Override
    public Resource<T> notSaved() {
        return new ResourceSpec<>(type, rules.notSaved(), copier);
    }

    @Override
    public <R> Resource<T> withCodec(Class<R> reference, Codec<R> codec) {
        return new ResourceSpec<>(type, rules.withCodec(reference, codec), copier);
    }

    @Override
    public Resource<T> copiedBy(UnaryOperator<T> function) {
        return new ResourceSpec<>(type, rules, Optional.of(function));
    }

    @Override
    public String name() {
        return rules.name();
    }

    @Override
    public boolean isTransient() {
        return rules.isTransient();
    }

    @Override
    public Optional<Validator<? super T>> validator() {
        return rules.validator();
    }

    @Override
    public Optional<Decoder<T>> decoder() {
        return rules.decoder();
    }

    @Override
    public <R> Optional<Codec<R>> codec(Class<R> reference) {
        return rules.codec(reference);
    }
}
