package dev.colonnade.data.read;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.data.table.Cell;
import dev.colonnade.data.table.Names;
import dev.colonnade.data.table.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a column is read into.
 *
 * @param names those that its column may have, best first
 * @param owner the component that it is part of
 */
public record Target(String label, Cell cell, List<String> names, Kind kind, Class<?> owner) {
    enum Kind {
        FIELD,
        /** An end of a link, which cannot be empty. */
        END,
        /** Whether a row has a component. Without such a column, every row has. */
        PRESENCE
    }

    static Target end(String name) {
        return new Target("the link's " + name, new Cell(Entity.class, null), List.of(name), Kind.END, Entity.class);
    }

    /** Returns the targets for the fields of some components, and then for their presence. */
    static List<Target> ofComponents(List<Class<?>> components) {
        List<Target> targets = of(Tables.fields(components), List.of());
        Names.ofPresence(components)
                .forEach((type, name) -> targets.add(new Target(
                        "whether a row has " + type.getSimpleName(),
                        new Cell(boolean.class, null),
                        List.of(name),
                        Kind.PRESENCE,
                        type)));
        return targets;
    }

    /** Returns the targets for some fields, in a table that also has some other columns. */
    static List<Target> of(List<Field> fields, List<String> taken) {
        List<String> written = Names.of(fields, taken);
        Map<String, Long> plainUses = Stream.concat(
                        taken.stream(), fields.stream().map(Names::plain))
                .collect(Collectors.groupingBy(Names::loose, Collectors.counting()));
        List<Target> targets = new ArrayList<>();
        for (Field field : fields) {
            // The qualified name comes first, since a plain one may be a file's step or entity.
            List<String> names = new ArrayList<>();
            String own = written.get(targets.size());
            if (!plainUses.containsKey(Names.loose(Names.qualified(field))) && own.equals(Names.plain(field))) {
                names.add(Names.qualified(field));
            }
            names.add(own);
            if (Component.of(field.component()).fields().size() == 1
                    && !plainUses.containsKey(Names.loose(Names.owner(field)))) {
                names.add(Names.owner(field));
            }
            targets.add(new Target(field.toString(), Cell.require(field), names, Kind.FIELD, field.component()));
        }
        return targets;
    }
}
