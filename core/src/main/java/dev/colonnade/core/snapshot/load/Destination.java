package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Resource;
import dev.colonnade.core.ValueDescriptor;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.snapshot.format.Catalog;
import dev.colonnade.core.snapshot.format.StoredLinks;
import dev.colonnade.core.snapshot.format.StoredRelation;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.type.LinkSpec;
import dev.colonnade.core.type.ResourceSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The world that a snapshot goes into, and the way from the snapshot's names to that world's types and relations.
 *
 * @param isForeign whether the bytes came from a file or a stream, and not from a world in this process
 */
public record Destination(
        Engine engine,
        WorldInternals internals,
        List<Descriptor<?>> brought,
        boolean isForeign,
        MigrationSpec migrations) {
    /** As many as a world can have component types. A file can hold any number, and the error must stay readable. */
    private static final int MAX_NAMES_IN_ERROR = 4096;

    /** A stored name that the world lacks, and the argument of {@code define} that would add it. */
    private record Unknown(String name, String argument) {}

    /** Returns whether the world has all that an import needs. */
    boolean knowsEntitiesOf(Catalog catalog) {
        return unknown(catalog, List.of()).findAny().isEmpty();
    }

    /** Refuses a snapshot with names that the world lacks. Of the resources, only those given count. */
    void checkKnown(Catalog catalog, List<StoredType> resources) {
        List<Unknown> unknown = migrations.dropsUnknown()
                ? List.of()
                : unknown(catalog, resources).limit(MAX_NAMES_IN_ERROR).toList();
        if (!unknown.isEmpty()) {
            throw mismatch(
                    "The snapshot has types or relations that this world does not know: "
                            + unknown.stream().map(Unknown::name).collect(Collectors.joining(", ")) + ".",
                    "Call world.define("
                            + unknown.stream().map(Unknown::argument).collect(Collectors.joining(", "))
                            + ") first, or give migrations that rename or drop them.");
        }
    }

    /** Returns a reader for each stored type of one kind, {@code Component} or {@code Resource}. */
    List<TypeReader> bind(List<StoredType> stored, Class<?> kind, PendingLoad pending) {
        Map<String, Descriptor<?>> known = known(kind);
        Set<String> taken = new HashSet<>();
        List<TypeReader> readers = new ArrayList<>();
        for (StoredType type : stored) {
            Descriptor<?> descriptor = migrations.dropsType(type.name()) ? null : find(type, kind, known);
            if (descriptor != null && !taken.add(descriptor.name())) {
                throw mismatch(
                        "Two of the snapshot's types would become " + descriptor.name() + ".", "Drop or rename one.");
            }
            readers.add(
                    descriptor instanceof ValueDescriptor<?> value && !value.isTransient()
                            ? TypeReader.of(type, schema(value, pending), migrations, pending)
                            : TypeReader.skipping(type, pending));
        }
        return readers;
    }

    /** Returns the world's relation that a stored one becomes, or null if it is dropped or the world lacks it. */
    @Nullable
    Relation find(Relation stored) {
        if (migrations.dropsRelation(stored.name())) {
            return null;
        }
        Relation relation = renamed(stored);
        // This also refuses a hierarchy that has become a general relation, and the reverse.
        return engine.relations.peek(relation) != null || relation.equals(Relation.PARENT) ? relation : null;
    }

    /** Returns the world's links that stored ones become, or null if they are dropped or the world lacks them. */
    @Nullable
    LinkTable find(StoredLinks stored) {
        LinkTable own = migrations.dropsLink(stored.name())
                ? null
                : engine.relations.linksNamed(migrations.linkName(stored.name()));
        if (own != null && (own.isDirected() != stored.isDirected() || !fits(stored.values(), own.values))) {
            throw mismatch(
                    "The snapshot has " + source(stored) + ", and this world has " + own.link + ".",
                    "Describe them as they were saved, or give migrations that drop the links, or rename, convert or drop their record.");
        }
        return own;
    }

    static ColonnadeException mismatch(String detail, String hint) {
        return CoreError.SNAPSHOT_MISMATCH.because(detail, hint);
    }

    /** Returns whether stored links' records, if they have any, become those that the world's carry. */
    private boolean fits(@Nullable StoredType stored, @Nullable LinkValues own) {
        if (stored == null) {
            return true;
        }
        if (own == null) {
            return migrations.dropsType(stored.name()) || migrations.dropsUnknown();
        }
        return migrations
                .conversion(stored)
                .map(conversion -> conversion.type() == own.type.layout.type())
                .orElse(migrations.typeName(stored.name()).equals(own.type.name()));
    }

    private String source(StoredLinks stored) {
        return LinkSpec.source(
                migrations.linkName(stored.name()),
                stored.type().map(type -> migrations.typeName(type.name())),
                stored.isDirected());
    }

    private Stream<Unknown> unknown(Catalog catalog, List<StoredType> resources) {
        Stream<Unknown> relations = catalog.relations().stream()
                .map(StoredRelation::relation)
                .filter(stored -> !migrations.dropsRelation(stored.name()) && find(stored) == null)
                .map(this::renamed)
                .map(relation -> new Unknown(
                        relation.name(),
                        "Relation." + (relation.isHierarchy() ? "hierarchy" : "of") + "(\"" + relation.name() + "\")"));
        Stream<Unknown> links = catalog.links().stream()
                .filter(stored -> !migrations.dropsLink(stored.name()) && find(stored) == null)
                .map(stored -> new Unknown(migrations.linkName(stored.name()), source(stored)));
        return Stream.concat(
                Stream.concat(unknown(catalog.components(), Component.class), unknown(resources, Resource.class)),
                Stream.concat(relations, links));
    }

    private Stream<Unknown> unknown(List<StoredType> stored, Class<?> kind) {
        Set<String> known = known(kind).keySet();
        return stored.stream()
                .filter(type -> !migrations.dropsType(type.name())
                        && migrations.conversion(type).isEmpty()
                        && !known.contains(migrations.typeName(type.name())))
                .map(type -> {
                    String name = migrations.typeName(type.name());
                    String settings = (type.sparse() ? ".sparse()" : "")
                            + (type.version() > 1 ? ".version(" + type.version() + ")" : "");
                    return new Unknown(
                            name,
                            kind == Component.class && settings.isEmpty()
                                    ? name + ".class"
                                    : kind.getSimpleName() + ".of(" + name + ".class)" + settings);
                });
    }

    private Relation renamed(Relation stored) {
        String name = migrations.relationName(stored.name());
        return stored.isHierarchy() ? Relation.hierarchy(name) : Relation.of(name);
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

    private @Nullable Descriptor<?> find(StoredType stored, Class<?> kind, Map<String, Descriptor<?>> known) {
        Class<?> converted =
                migrations.conversion(stored).map(Migrations.Conversion::type).orElse(null);
        Descriptor<?> descriptor = converted == null
                ? known.get(migrations.typeName(stored.name()))
                : kind == Component.class ? Component.of(converted) : Resource.of(converted);
        return descriptor == null ? null : engine.storage.types.describedOr(descriptor);
    }

    private Schema schema(ValueDescriptor<?> descriptor, PendingLoad pending) {
        return descriptor instanceof ResourceSpec<?> resource
                ? Schema.of(resource)
                : pending.schema(engine.storage.types.component(descriptor.type()));
    }
}
