package dev.colonnade.explorer.view;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.Link;
import dev.colonnade.core.Linked;
import dev.colonnade.core.Query;
import dev.colonnade.core.ReferenceField;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.Pushdown;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entity's values, stacks and neighbours. */
public record EntityDetail(String entity) implements View {
    record Shown(
            String entity, boolean alive, List<Part> components, List<Stack> stacks, List<Neighbours> neighbours) {}

    record Part(String name, List<Value> values) {}

    record Value(String field, String text, boolean editable) {}

    record Stack(String machine, List<String> states) {}

    /** The other ends of the edges or links of one name that leave the entity, or that come to it. */
    record Neighbours(String name, boolean isLink, String direction, int count, List<Neighbour> first) {}

    record Neighbour(String entity, String record) {}

    private static final int MOST_NEIGHBOURS = 50;

    @Override
    public Object show(Schedule schedule) {
        World world = schedule.world();
        Entity handle = Texts.entity(entity);
        if (!world.isAlive(handle)) {
            return new Shown(Texts.show(handle), false, List.of(), List.of(), List.of());
        }
        List<Part> parts = world.componentsOf(handle).stream()
                .map(type -> part(world, handle, type))
                .toList();
        List<Stack> stacks = Pushdown.installedIn(world).stream()
                .filter(machine -> world.has(handle, machine.key()))
                .map(machine -> new Stack(
                        machine.name(),
                        machine.stack(handle).stream().map(Texts::show).toList()))
                .toList();
        List<Neighbours> neighbours = new ArrayList<>();
        world.relations().forEach(relation -> addEdges(world, handle, relation, neighbours));
        world.linkTypes().forEach(link -> addLinks(world, handle, link, neighbours));
        neighbours.removeIf(each -> each.count == 0);
        return new Shown(Texts.show(handle), true, parts, stacks, neighbours);
    }

    private static Part part(World world, Entity entity, Component<?> type) {
        List<Value> values = new ArrayList<>();
        for (Field field : type.fields()) {
            Object value = world.get(entity, field);
            values.add(new Value(Names.key(type, field), Texts.show(value), isEditable(field, value)));
        }
        return new Part(type.name(), values);
    }

    /** A text that was cut short, or whose line breaks an input box would drop, must not be sent back. */
    private static boolean isEditable(Field field, @Nullable Object value) {
        if (value instanceof String text
                && (text.length() > Texts.LONGEST || text.contains("\n") || text.contains("\r"))) {
            return false;
        }
        return field.type() == String.class || !(field instanceof ReferenceField<?>);
    }

    private static void addEdges(World world, Entity entity, Relation relation, List<Neighbours> all) {
        world.edges(relation)
                .target(entity)
                .ifPresent(target -> all.add(new Neighbours(
                        relation.name(), false, "to", 1, List.of(new Neighbour(Texts.show(target), "")))));
        int sources = world.select(Query.all().includingDisabled().related(relation, entity))
                .count();
        Linked<Void> walk = relation.equals(Relation.PARENT) ? world.children(entity) : world.sources(entity, relation);
        all.add(new Neighbours(relation.name(), false, "from", sources, first(walk, false)));
    }

    private static void addLinks(World world, Entity entity, Link<?> link, List<Neighbours> all) {
        var links = world.links(link);
        boolean hasRecords = link.type().isPresent();
        List<Neighbour> targets = first(world.linked(entity, link), hasRecords);
        all.add(new Neighbours(
                link.name(), true, link.isDirected() ? "to" : "with", links.countTargets(entity), targets));
        if (link.isDirected()) {
            List<Neighbour> sources = first(world.sources(entity, link), hasRecords);
            all.add(new Neighbours(link.name(), true, "from", links.countSources(entity), sources));
        }
    }

    private static List<Neighbour> first(Linked<?> walk, boolean hasRecords) {
        List<Neighbour> first = new ArrayList<>();
        while (first.size() < MOST_NEIGHBOURS && walk.next()) {
            first.add(new Neighbour(Texts.show(walk.entity()), hasRecords ? Texts.show(walk.value()) : ""));
        }
        return first;
    }
}
