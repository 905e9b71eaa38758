package dev.colonnade.data.read;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.core.Field;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Link;
import dev.colonnade.core.Links;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.data.table.Cell;
import dev.colonnade.data.table.Column;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Tables;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Loads one table as entities, as links or as records. */
public record Loader(Database database, Origin origin, Settings settings) {
    public List<Entity> spawn(World world, List<Class<?>> types) {
        List<Class<?>> components = Tables.components(types);
        TableReader reader = reader(Target.ofComponents(components), world);
        if (components.stream().anyMatch(type -> reader.presenceOf(type) >= 0)) {
            return spawnMixed(world, components, reader);
        }
        return world.spawnColumns(
                components,
                spawner -> reader.read((rows, columns) -> {
                    try {
                        spawner.add(rows, columns);
                    } catch (ColonnadeException e) {
                        if (e.code() != CoreError.INVALID_VALUE) {
                            throw e;
                        }
                        // The spawner counts its rows from 0, which would only confuse here.
                        throw reader.refusal(spawner.count(), e.detail().replaceFirst("^Row \\d+[^.]*\\. ", ""), e);
                    }
                }));
    }

    public <R> List<R> records(Class<R> type) {
        Component<R> descriptor = Component.of(type);
        TableReader reader = reader(Target.ofComponents(List.of(descriptor.type())), null);
        int presence = reader.presenceOf(type);
        List<R> records = new ArrayList<>();
        reader.read((rows, columns) -> {
            for (int row = 0; row < rows; row++) {
                if (!isPresent(columns, presence, row)) {
                    throw reader.refusal(records.size(), "It has no " + type.getSimpleName() + ".", null);
                }
                records.add(create(descriptor, columns, row, reader));
            }
        });
        return Collections.unmodifiableList(records);
    }

    public <T> int link(World world, Link<T> link) {
        Links<T> links = world.links(link);
        List<String> ends = Tables.ENDS.stream().map(Column::name).toList();
        List<Target> targets = new ArrayList<>(ends.stream().map(Target::end).toList());
        targets.addAll(Target.of(Tables.fields(link.type().stream().toList()), ends));
        TableReader reader = reader(targets, world);
        Component<T> descriptor = link.type().map(Component::of).orElse(null);
        List<Entity> from = new ArrayList<>();
        List<Entity> to = new ArrayList<>();
        List<T> values = new ArrayList<>();
        Map<List<Entity>, T> earlier = new HashMap<>();
        reader.read((rows, columns) -> {
            for (int row = 0; row < rows; row++) {
                Entity source = ((Entity[]) columns.get(0))[row];
                Entity target = ((Entity[]) columns.get(1))[row];
                if (descriptor != null) {
                    values.add(create(descriptor, columns.subList(2, columns.size()), row, reader));
                    T other = earlier.put(
                            link.isDirected() || source.index() < target.index()
                                    ? List.of(source, target)
                                    : List.of(target, source),
                            values.getLast());
                    if (other != null && !other.equals(values.getLast())) {
                        throw reader.refusal(
                                from.size(), "An earlier row links the same pair with " + other + ".", null);
                    }
                }
                from.add(source);
                to.add(target);
            }
        });
        int[] reached = {0};
        IntFunction<Entity> sources = row -> {
            reached[0] = row;
            return from.get(row);
        };
        try {
            if (descriptor == null) {
                links.addAll(from.size(), sources, to::get);
            } else {
                links.setAll(from.size(), sources, to::get, values::get);
            }
        } catch (ColonnadeException e) {
            if (Set.<ErrorCode>of(CoreError.INVALID_VALUE, CoreError.INVALID_EDGE, CoreError.DEAD_ENTITY)
                    .contains(e.code())) {
                throw reader.refusal(reached[0], e.detail(), e);
            }
            throw e;
        }
        return from.size();
    }

    /** Rows that differ in their components share no columns. As one prefab, they are still spawned all or none. */
    private static List<Entity> spawnMixed(World world, List<Class<?>> components, TableReader reader) {
        List<Component<?>> types = components.stream()
                .<Component<?>>map(type -> descriptorIn(world, type))
                .toList();
        int[] presence = components.stream().mapToInt(reader::presenceOf).toArray();
        List<Prefab> members = new ArrayList<>();
        reader.read((rows, columns) -> {
            for (int row = 0; row < rows; row++) {
                Prefab member = Prefab.of().named(Integer.toString(members.size()));
                for (int i = 0, first = 0;
                        i < types.size();
                        first += types.get(i++).fields().size()) {
                    member = isPresent(columns, presence[i], row)
                            ? member.with(
                                    createValid(types.get(i), columns.subList(first, columns.size()), row, reader))
                            : member.without(components.get(i));
                }
                members.add(member);
            }
        });
        Map<String, Entity> byRow =
                members.stream().reduce(Prefab::beside).map(world::spawnNamed).orElse(Map.of());
        return IntStream.range(0, members.size())
                .mapToObj(row -> Objects.requireNonNull(byRow.get(Integer.toString(row))))
                .toList();
    }

    private static Component<?> descriptorIn(World world, Class<?> type) {
        return world.descriptors().stream()
                .filter(known -> known instanceof Component<?> && known.type() == type)
                .<Component<?>>map(known -> (Component<?>) known)
                .findFirst()
                .orElseGet(() -> Component.of(type));
    }

    private static boolean isPresent(List<Object> columns, int presence, int row) {
        return presence < 0 || ((boolean[]) columns.get(presence))[row];
    }

    /** The spawn would refuse an invalid value too, but could not name its row. */
    private static <R> R createValid(Component<R> descriptor, List<Object> columns, int row, TableReader reader) {
        R value = create(descriptor, columns, row, reader);
        List<Issue> issues = descriptor
                .validator()
                .map(validator -> validator.validate(value))
                .orElse(List.of());
        if (!issues.isEmpty()) {
            throw reader.refusal(reader.rowsBefore() + row, descriptor.name() + " refuses it: " + issues + ".", null);
        }
        return value;
    }

    /** Builds a value from the first of some columns. */
    private static <R> R create(Component<R> descriptor, List<Object> columns, int row, TableReader reader) {
        List<@Nullable Object> values = new ArrayList<>();
        columns.subList(0, descriptor.fields().size()).forEach(column -> values.add(Array.get(column, row)));
        try {
            return descriptor.create(values);
        } catch (ColonnadeException e) {
            throw reader.refusal(reader.rowsBefore() + row, e.detail(), e);
        }
    }

    private TableReader reader(List<Target> targets, @Nullable World world) {
        Optional<Target> needsEntities = targets.stream()
                .filter(target -> target.cell().scalar() == Entity.class)
                .findFirst();
        Function<String, Entity> entities = Loader::byHandle;
        if (needsEntities.isPresent() && !settings.handles) {
            if (world == null || settings.id == null) {
                throw CoreError.INVALID_ARGUMENT.because(
                        "Nothing says which entity a cell names, for "
                                + needsEntities.get().label() + ".",
                        "Call identifiedBy(field) if the cells hold ids of a world's entities, or withHandles() if that world wrote them.");
            }
            entities = byId(world, settings.id);
        }
        return new TableReader(database, origin, targets, settings, entities);
    }

    private static Entity byHandle(String text) {
        return Entity.fromLong((Long) Texts.parse(long.class, text, false)
                .orElseThrow(() -> new Conversion.Refusal("is no handle", "Correct the cell.")));
    }

    private static Function<String, Entity> byId(World world, Field id) {
        if (Cell.require(id).element() != null || id.type() == Entity.class) {
            throw CoreError.INVALID_ARGUMENT.because(id + " cannot be an id.", "Use a number, a String or a UUID.");
        }
        Map<@Nullable Object, Entity> owners = new HashMap<>();
        world.select(Query.all().read(id.component()).includingDisabled())
                .forEach(entity -> owners.merge(world.get(entity, id), entity, (_, _) -> Entity.NONE));
        return text -> {
            Entity owner = Texts.parse(id.type(), text, false).map(owners::get).orElse(null);
            if (owner == null || owner.equals(Entity.NONE)) {
                throw new Conversion.Refusal(
                        "is the " + id + " of " + (owner == null ? "no entity" : "several entities"),
                        "Load the entities first, each with an id of its own.");
            }
            return owner;
        };
    }
}
