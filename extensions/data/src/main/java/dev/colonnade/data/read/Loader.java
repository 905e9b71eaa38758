package dev.colonnade.data.read;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.core.Field;
import dev.colonnade.core.Link;
import dev.colonnade.core.Links;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Loads one table as entities, as links or as records. */
public record Loader(Database database, Origin origin, Settings settings) {
    public List<Entity> spawn(World world, List<Class<?>> types) {
        List<Class<?>> components = Tables.components(types);
        TableReader reader = reader(Target.of(Tables.fields(components), List.of()), world);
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
        TableReader reader = reader(Target.of(descriptor.fields(), List.of()), null);
        List<R> records = new ArrayList<>();
        reader.read((rows, columns) -> {
            for (int row = 0; row < rows; row++) {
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

    private static <R> R create(Component<R> descriptor, List<Object> columns, int row, TableReader reader) {
        List<@Nullable Object> values = new ArrayList<>();
        columns.forEach(column -> values.add(Array.get(column, row)));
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
