package dev.colonnade.explorer.view;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One page of the matches, in stored order or, of those that have a field, in its order. */
public record EntityTable(Search search, String sortBy, boolean descending, int offset, int size) implements View {
    record Shown(int total, List<Row> rows) {}

    /** An entity's tags, and its values by their fields' keys. */
    record Row(String entity, List<String> tags, Map<String, String> values) {}

    private static final int MOST_ROWS = 200;

    @Override
    public Object show(Schedule schedule) {
        if (offset < 0 || size < 1 || size > MOST_ROWS) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "A page cannot have " + size + " rows from row " + offset + " on.",
                    "Ask for 1 to " + MOST_ROWS + " rows, from row 0 or later.");
        }
        World world = schedule.world();
        List<Entity> found = new ArrayList<>();
        int total = sortBy.isEmpty() ? findStored(world, found) : findSorted(world, found);
        return new Shown(total, found.stream().map(entity -> row(world, entity)).toList());
    }

    private int findStored(World world, List<Entity> found) {
        int[] toSkip = {offset};
        return search.matches(world).forEach((rows, chosen, count) -> {
            for (int i = toSkip[0]; i < count && found.size() < size; i++) {
                found.add(rows.entity(chosen[i]));
            }
            toSkip[0] = Math.max(0, toSkip[0] - count);
        });
    }

    private int findSorted(World world, List<Entity> found) {
        FieldReader reader = FieldReader.ordered(Names.field(world, sortBy));
        return new SortedPage(reader, descending, size).find(search.matches(world, reader), offset, found);
    }

    private static Row row(World world, Entity entity) {
        Row row = new Row(Texts.show(entity), new ArrayList<>(), new LinkedHashMap<>());
        for (Component<?> type : world.componentsOf(entity)) {
            if (type.isTag()) {
                row.tags.add(type.name());
            }
            type.fields()
                    .forEach(field -> row.values.put(Names.key(type, field), Texts.show(world.get(entity, field))));
        }
        return row;
    }
}
