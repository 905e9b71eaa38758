package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Resource;
import dev.colonnade.core.ValueDescriptor;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.spi.Host;
import dev.colonnade.core.type.ResourceSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The world that a snapshot goes into, and the way from the snapshot's names to that world's types. */
public record Destination(Engine engine, Host host, List<Descriptor<?>> brought, MigrationSpec migrations) {
    /** Returns a reader for each stored type of one kind, {@code Component} or {@code Resource}. */
    List<TypeReader> bind(List<StoredType> stored, Class<?> kind, Stage stage) {
        Map<String, Descriptor<?>> known = known(kind);
        List<String> unknown = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        List<TypeReader> readers = new ArrayList<>();
        for (StoredType type : stored) {
            Descriptor<?> descriptor = migrations.dropsType(type.name()) ? null : find(type.name(), kind, known);
            if (descriptor == null && !migrations.dropsType(type.name()) && !migrations.dropsUnknown()) {
                unknown.add(migrations.typeName(type.name()));
            }
            if (descriptor != null && !taken.add(descriptor.name())) {
                throw mismatch(
                        "Two of the snapshot's types would become " + descriptor.name() + ".", "Drop or rename one.");
            }
            readers.add(
                    descriptor instanceof ValueDescriptor<?> value && !value.isTransient()
                            ? TypeReader.of(type, schema(value), migrations, stage)
                            : TypeReader.skipping(type, stage));
        }
        if (!unknown.isEmpty()) {
            String factory = kind.getSimpleName();
            throw mismatch(
                    "The snapshot has " + factory.toLowerCase(Locale.ROOT) + "s that this world does not know: "
                            + String.join(", ", unknown) + ".",
                    "Call world.define(" + factory
                            + ".of(...)) for each first, or give migrations that rename or drop them.");
        }
        return readers;
    }

    /** Returns whether the world already has a component type for each stored one. */
    boolean knowsAll(List<StoredType> components) {
        Set<String> names = known(Component.class).keySet();
        return components.stream().allMatch(type -> names.contains(migrations.typeName(type.name())));
    }

    static ColonnadeException mismatch(String detail, String hint) {
        return CoreError.SNAPSHOT_MISMATCH.because(detail, hint);
    }

    /** The world's own descriptors come before those that the snapshot brings, and before the built-in one. */
    private Map<String, Descriptor<?>> known(Class<?> kind) {
        Map<String, Descriptor<?>> byName = new HashMap<>();
        Set<Class<?>> classes = new HashSet<>();
        Stream.<List<Descriptor<?>>>of(
                        engine.storage.types.descriptors(), brought, List.of(Component.of(Disabled.class)))
                .flatMap(List::stream)
                .filter(descriptor -> kind.isInstance(descriptor) && classes.add(descriptor.type()))
                .forEach(descriptor -> byName.putIfAbsent(descriptor.name(), descriptor));
        return byName;
    }

    private @Nullable Descriptor<?> find(String stored, Class<?> kind, Map<String, Descriptor<?>> known) {
        Class<?> converted = migrations
                .conversion(stored)
                .map(MigrationSpec.Conversion::type)
                .orElse(null);
        Descriptor<?> descriptor = converted == null
                ? known.get(migrations.typeName(stored))
                : kind == Component.class ? Component.of(converted) : Resource.of(converted);
        return descriptor == null ? null : engine.storage.types.describedOr(descriptor);
    }

    private Schema schema(ValueDescriptor<?> descriptor) {
        return descriptor instanceof ResourceSpec<?> resource
                ? Schema.of(resource)
                : Schema.of(engine.storage.types.component(descriptor.type()));
    }
}
