package dev.colonnade.core.type;

import dev.colonnade.core.Codec;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Decoder;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Validator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The settings that component and resource descriptors share. */
public record ValueRules<T>(
        String name,
        int version,
        boolean isTransient,
        Optional<Validator<? super T>> validator,
        Optional<Decoder<T>> decoder,
        Map<Class<?>, Codec<?>> codecs) {

    static <T> ValueRules<T> defaults(Class<T> type) {
        return new ValueRules<>(
                Objects.requireNonNull(type, "type").getSimpleName(),
                1,
                false,
                Optional.empty(),
                Optional.empty(),
                Map.of());
    }

    ValueRules<T> named(String newName) {
        return new ValueRules<>(
                Objects.requireNonNull(newName, "name"), version, isTransient, validator, decoder, codecs);
    }

    ValueRules<T> withVersion(int newVersion) {
        return new ValueRules<>(name, checkVersion(newVersion), isTransient, validator, decoder, codecs);
    }

    public static int checkVersion(int version) {
        if (version < 1) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A type cannot have version " + version + ".",
                    "Count from 1, the version of a type that names none.");
        }
        return version;
    }

    ValueRules<T> notSaved() {
        return new ValueRules<>(name, version, true, validator, decoder, codecs);
    }

    ValueRules<T> validatedBy(Validator<? super T> check) {
        return new ValueRules<>(
                name, version, isTransient, Optional.of(Objects.requireNonNull(check, "validator")), decoder, codecs);
    }

    ValueRules<T> decodedBy(Decoder<T> check) {
        return new ValueRules<>(
                name, version, isTransient, validator, Optional.of(Objects.requireNonNull(check, "decoder")), codecs);
    }

    ValueRules<T> withCodec(Class<?> reference, Codec<?> codec) {
        Map<Class<?>, Codec<?>> more = new HashMap<>(codecs);
        more.put(Objects.requireNonNull(reference, "reference"), Objects.requireNonNull(codec, "codec"));
        return new ValueRules<>(name, version, isTransient, validator, decoder, Map.copyOf(more));
    }

    @SuppressWarnings("unchecked") // The descriptors pair each class with a codec of that class.
    <R> Optional<Codec<R>> codec(Class<R> reference) {
        return Optional.ofNullable((Codec<R>) codecs.get(Objects.requireNonNull(reference, "reference")));
    }

    /** Throws if the validator finds fault with a value of the described type. */
    @SuppressWarnings("unchecked") // Callers found these rules by the value's class.
    public void validate(Object value) {
        List<Issue> issues = validator.isPresent() ? validator.get().validate((T) value) : List.of();
        if (!issues.isEmpty()) {
            throw CoreError.INVALID_VALUE.because(
                    name + " refuses " + value + ": "
                            + issues.stream().map(Issue::toString).collect(Collectors.joining("; ")) + ".",
                    "Correct the value; nothing was changed.");
        }
    }
}
