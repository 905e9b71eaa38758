package dev.colonnade.json.read;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.Decoder;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Migrations;
import dev.colonnade.json.SceneError;
import dev.colonnade.json.form.Form;
import dev.colonnade.json.form.Types;
import dev.colonnade.json.text.Node;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Finds the type that a scene's name means today, and takes a value through its migrations, decoder and validator. */
final class ValueReader {
    private final Types types;
    private final Migrations.Rules rules;
    private final References references;
    private final Map<String, Integer> versions = new HashMap<>();

    ValueReader(Types types, Migrations.Rules rules, References references, Collection<Node> versions) {
        this.types = types;
        this.rules = rules;
        this.references = references;
        for (Node version : versions) {
            int number = (int) Numbers.read(version, int.class);
            if (number < 1) {
                throw version.unexpected("a version from 1 on");
            }
            this.versions.put(version.key(), number);
        }
        // A misspelt name would leave its type at version 1, and have it converted.
        versions.forEach(version -> typeOf(version.key(), version));
    }

    /** Returns the type that a stored name means, or nothing if it is dropped. */
    Optional<Component<?>> typeOf(String stored, Node written) {
        return rules.type(stored).flatMap(name -> {
            Optional<Component<?>> type = conversionOf(stored)
                    .<Component<?>>map(conversion -> types.of(conversion.type()))
                    .or(() -> types.named(name));
            if (type.isEmpty() && !rules.dropsUnknown()) {
                throw written.unknown(
                        "component type",
                        name,
                        types.names(),
                        "Pass its class to world.define first, or give migrations that rename or drop it.");
            }
            return type;
        });
    }

    /** Reads a member whose key is the stored name of its type. */
    Object read(Node value, Component<?> type) {
        String stored = value.key();
        Optional<Migrations.Conversion> conversion = conversionOf(stored);
        if (conversion.isPresent()) {
            return vet(value, type, convert(value, type, conversion.get()));
        }
        if (versionOf(stored) != type.version()) {
            throw value.fault(
                    SceneError.BAD_VALUE,
                    "The scene has version " + versionOf(stored) + " of " + stored + ", and this world has version "
                            + type.version() + " of " + type.name() + ".",
                    "Give migrations that convert it. If the values are today's, put \"versions\": {\"" + stored
                            + "\": " + type.version() + "} before \"entities\".");
        }
        return vet(
                value,
                type,
                new FieldReader(type.name(), rules, references)
                        .whole(value, types.formOf(type), FieldReader.Path.ROOT));
    }

    private Object convert(Node value, Component<?> type, Migrations.Conversion conversion) {
        StoredFields fields = new StoredFields(value, references);
        Set<String> today = types.formOf(type) instanceof Form.Struct struct
                ? struct.fields().keySet()
                : Set.of("value");
        if (type.name().equals(value.key())
                && type.version() == versionOf(value.key())
                && fields.paths().equals(today)) {
            throw value.fault(
                    SceneError.BAD_VALUE,
                    type.name()
                            + " still has the name, the version and the fields that its conversion is for, so old values"
                            + " cannot be told from new ones.",
                    "Define it with .version(" + (type.version() + 1) + ").");
        }
        return call(
                value,
                "The conversion",
                () -> type.type().cast(conversion.function().apply(fields)));
    }

    private static <T> T vet(Node written, Component<T> type, Object built) {
        T stored = type.type().cast(built);
        Decoder<T> decoder = type.decoder().orElse(Decoder.Accepted::new);
        T value = switch (call(written, "The decoder", () -> decoder.decode(stored))) {
            case Decoder.Accepted<T> accepted -> accepted.value();
            case Decoder.Refused<T> refused -> throw refusal(written, type, refused.issues());
        };
        List<Issue> issues = type.validator()
                .map(validator -> call(written, "The validator", () -> validator.validate(value)))
                .orElse(List.of());
        if (!issues.isEmpty()) {
            throw refusal(written, type, issues);
        }
        return value;
    }

    /** Points at the field of the first issue, as far as the scene has it. */
    private static ColonnadeException refusal(Node written, Component<?> type, List<Issue> issues) {
        Node field = written;
        for (String step : (issues.isEmpty() ? "" : issues.getFirst().path()).split("\\.", -1)) {
            field = field.find(step).orElse(field);
        }
        return field.fault(
                SceneError.BAD_VALUE,
                type.name() + " refuses this: "
                        + issues.stream().map(Issue::toString).collect(Collectors.joining("; ")) + ".",
                "Correct the value; nothing was loaded.");
    }

    private static <R> R call(Node written, String code, Supplier<R> usersCode) {
        try {
            return Objects.requireNonNull(usersCode.get(), "it returned null");
        } catch (RuntimeException | AssertionError e) {
            throw e instanceof ColonnadeException known && known.code() instanceof SceneError
                    ? known
                    : written.refusedBy(code, e);
        }
    }

    private Optional<Migrations.Conversion> conversionOf(String stored) {
        return rules.conversion(stored, versionOf(stored));
    }

    private int versionOf(String stored) {
        return versions.getOrDefault(stored, 1);
    }
}
