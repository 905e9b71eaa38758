package dev.colonnade.data.read;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.data.table.Cell;
import dev.colonnade.data.table.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a column is read into.
 *
 * @param names those that its column may have, best first
 * @param isEnd whether it is an end of a link, which cannot be empty
 */
public record Target(String label, Cell cell, List<String> names, boolean isEnd) {
    static Target end(String name) {
        return new Target("the link's " + name, new Cell(Entity.class, null), List.of(name), true);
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
            targets.add(new Target(field.toString(), Cell.require(field), names, false));
        }
        return targets;
    }
}
