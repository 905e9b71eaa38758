package dev.colonnade.core.facade;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.type.ComponentSpec;
import dev.colonnade.core.type.Shapes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Defines a mixture of descriptors, classes and relations, all or none. */
final class Definitions {
    private Definitions() {}

    static void add(Engine engine, List<Object> arguments) {
        List<Descriptor<?>> descriptors = new ArrayList<>();
        Set<Class<?>> described = arguments.stream()
                .flatMap(argument -> argument instanceof Component<?> component
                        ? Stream.of(component.type())
                        : Stream.<Class<?>>empty())
                .collect(Collectors.toCollection(HashSet::new));
        Relations relations = new Relations(engine.storage);
        Map<String, Link<?>> links = new LinkedHashMap<>();
        Consumer<Class<?>> addDefaults = type -> Shapes.of(type).layouts().stream()
                .filter(layout -> engine.storage.types.peek(layout) == null && described.add(layout.type()))
                .forEach(layout -> descriptors.add(Component.of(layout.type())));
        for (Object argument : arguments) {
            switch (argument) {
                case Descriptor<?> descriptor -> descriptors.add(descriptor);
                case Class<?> type when type != Entity.class -> addDefaults.accept(type);
                case Relation relation -> {
                    // Both refuse one name for two kinds of relation.
                    var _ = engine.relations.peek(relation);
                    var _ = relations.of(relation);
                }
                case Link<?> link -> {
                    var _ = engine.relations.peek(link);
                    Link<?> namesake = links.put(link.name(), link);
                    if (namesake != null && !namesake.equals(link)) {
                        throw Relations.clash(namesake, link);
                    }
                    link.type().ifPresent(addDefaults);
                }
                default ->
                    throw CoreError.INVALID_ARGUMENT.because(
                            "Cannot define " + argument + ".",
                            "Pass a component's class, a descriptor such as Resource.of(...), a Relation or a Link. Pass a list's elements with toArray().");
            }
        }
        for (Link<?> link : links.values()) {
            for (Descriptor<?> descriptor : Stream.concat(
                            descriptors.stream(), engine.storage.types.descriptors().stream())
                    .toList()) {
                if (descriptor instanceof ComponentSpec<?> record && link.type().equals(Optional.of(record.type()))) {
                    Relations.checkRecord(link, record);
                }
            }
        }
        engine.storage.types.defineAll(descriptors);
        relations.tables().forEach(edges -> engine.relations.of(edges.relation));
        links.values().forEach(engine.relations::of);
    }
}
