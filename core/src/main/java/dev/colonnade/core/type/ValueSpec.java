package dev.colonnade.core.type;

import dev.colonnade.core.Codec;
import dev.colonnade.core.Decoder;
import dev.colonnade.core.Validator;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the descriptors of components and resources share. {@code D} is the kind that each setting returns. */
public abstract sealed class ValueSpec<T, D> permits ComponentSpec, ResourceSpec {
    private final Class<T> type;
    private final ValueRules<T> rules;

    ValueSpec(Class<T> type, ValueRules<T> rules) {
        this.type = type;
        this.rules = rules;
    }

    /** Returns this descriptor with other rules. */
    abstract D with(ValueRules<T> changed);

    /** Returns the settings that only this kind has. */
    abstract Object ownSetting();

    public final Class<T> type() {
        return type;
    }

    public final ValueRules<T> rules() {
        return rules;
    }

    public final D named(String name) {
        return with(rules.named(name));
    }

    public final D version(int version) {
        return with(rules.withVersion(version));
    }

    public final int version() {
        return rules.version();
    }

    public final D validatedBy(Validator<? super T> validator) {
        return with(rules.validatedBy(validator));
    }

    public final D decodedBy(Decoder<T> decoder) {
        return with(rules.decodedBy(decoder));
    }

    public final D notSaved() {
        return with(rules.notSaved());
    }

    public final <R> D withCodec(Class<R> reference, Codec<R> codec) {
        return with(rules.withCodec(reference, codec));
    }

    public final String name() {
        return rules.name();
    }

    public final boolean isTransient() {
        return rules.isTransient();
    }

    public final Optional<Validator<? super T>> validator() {
        return rules.validator();
    }

    public final Optional<Decoder<T>> decoder() {
        return rules.decoder();
    }

    public final <R> Optional<Codec<R>> codec(Class<R> reference) {
        return rules.codec(reference);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ValueSpec<?, ?> spec
                && spec.type == type
                && spec.rules.equals(rules)
                && spec.ownSetting().equals(ownSetting());
    }

    @Override
    public final int hashCode() {
        return Objects.hash(type, rules, ownSetting());
    }
}
