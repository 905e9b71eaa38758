package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.Migrations;
import java.util.Objects;
import java.util.Optional;

/** Migrations, as readers outside this package ask them. */
public record MigrationRules(MigrationSpec spec) implements Migrations.Rules {
    @Override
    public Optional<String> type(String stored) {
        Objects.requireNonNull(stored, "stored");
        return spec.dropsType(stored) ? Optional.empty() : Optional.of(spec.typeName(stored));
    }

    @Override
    public Optional<String> field(String type, String stored) {
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(stored, "stored");
        return spec.fieldPath(type, stored);
    }

    @Override
    public String constant(String type, String field, String stored) {
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(field, "field");
        Objects.requireNonNull(stored, "stored");
        return spec.constantName(type, field, stored);
    }

    @Override
    public Optional<String> relation(String stored) {
        Objects.requireNonNull(stored, "stored");
        return spec.dropsRelation(stored) ? Optional.empty() : Optional.of(spec.relationName(stored));
    }

    @Override
    public Optional<String> link(String stored) {
        Objects.requireNonNull(stored, "stored");
        return spec.dropsLink(stored) ? Optional.empty() : Optional.of(spec.linkName(stored));
    }

    @Override
    public Optional<Object> defaultValue(String type, String field) {
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(field, "field");
        return spec.defaultOf(type, field);
    }

    @Override
    public Optional<Migrations.Conversion> conversion(String stored, int version) {
        Objects.requireNonNull(stored, "stored");
        return spec.conversion(stored, version);
    }

    @Override
    public boolean dropsUnknown() {
        return spec.dropsUnknown();
    }
}
