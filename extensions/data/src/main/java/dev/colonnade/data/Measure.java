package dev.colonnade.data;

import dev.colonnade.core.Component;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.Field;
import dev.colonnade.core.IntField;
import dev.colonnade.core.LongField;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.data.table.Cell;
import dev.colonnade.data.table.Column;
import dev.colonnade.data.table.Names;
import dev.colonnade.data.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * One or more columns of a {@link Recording}, with a number for each recorded step. It is an immutable value that belongs to
 * no world. The aggregates are those of {@link Selection}, by default over all entities that are not disabled.
 */
public final class Measure {
    private final List<Column> columns;
    private final Query query;
    private final BiFunction<World, Selection, Collection<?>> values;

    private Measure(List<Column> columns, Query query, BiFunction<World, Selection, Collection<?>> values) {
        this.columns = columns;
        this.query = Objects.requireNonNull(query, "query");
        this.values = values;
    }

    /** Counts the entities of a query. */
    public static Measure count(String name, Query query) {
        return new Measure(List.of(Column.of(name, int.class)), query, (_, selection) -> List.of(selection.count()));
    }

    /** Counts the holders of each constant of an enum component, in a column with the constant's name in lower case. */
    public static <E extends Enum<E>> Measure countBy(Class<E> component) {
        return countBy(Component.of(component).enumField("value", component));
    }

    /** As {@link #countBy(Class)}, for a field. */
    public static <E extends Enum<E>> Measure countBy(EnumField<E> field) {
        return new Measure(
                Cell.labels(field.type()).stream()
                        .map(label -> Column.of(label.toLowerCase(Locale.ROOT), int.class))
                        .toList(),
                Query.all(),
                (_, selection) -> selection.countBy(field).values());
    }

    /** Adds a field up, in a column such as {@code sum_energy}. The sum of an {@code int} or a {@code long} is exact. */
    public static Measure sum(Field field) {
        return switch (field) {
            case IntField whole -> aggregate("sum", field, long.class, selection -> selection.sum(whole));
            case LongField whole -> aggregate("sum", field, long.class, selection -> selection.sum(whole));
            default -> aggregate("sum", field, double.class, selection -> selection.sum(field));
        };
    }

    /** Takes the mean of a field, in a column such as {@code mean_energy}. */
    public static Measure mean(Field field) {
        return aggregate("mean", field, double.class, selection -> selection.mean(field));
    }

    /** Takes the least value of a field, in a column such as {@code min_energy}. */
    public static Measure min(Field field) {
        return aggregate("min", field, double.class, selection -> selection.min(field));
    }

    /** Takes the greatest value of a field, in a column such as {@code max_energy}. */
    public static Measure max(Field field) {
        return aggregate("max", field, double.class, selection -> selection.max(field));
    }

    /** Takes any number, such as one from a resource. */
    public static Measure of(String name, ToDoubleFunction<World> value) {
        Objects.requireNonNull(value, "value");
        return new Measure(
                List.of(Column.of(name, double.class)), Query.all(), (world, _) -> List.of(value.applyAsDouble(world)));
    }

    /** Aggregates over the entities of a query, in place of any earlier one. */
    public Measure where(Query query) {
        return new Measure(columns, query, values);
    }

    /** Renames the column. Several get the name in front of their own. */
    public Measure named(String name) {
        return new Measure(
                columns.stream()
                        .map(column ->
                                new Column(columns.size() == 1 ? name : name + "_" + column.name(), column.cell()))
                        .toList(),
                query,
                values);
    }

    /** Returns the table whose one row has the values at the time of each scan. */
    static Table table(World world, List<Measure> measures) {
        List<Selection> selections =
                measures.stream().map(measure -> world.select(measure.query)).toList();
        return Table.ofRows(
                measures.stream().flatMap(measure -> measure.columns.stream()).toList(), sink -> {
                    List<Object> row = new ArrayList<>();
                    for (int i = 0; i < measures.size(); i++) {
                        row.addAll(measures.get(i).values.apply(world, selections.get(i)));
                    }
                    sink.accept(row);
                });
    }

    private static Measure aggregate(String kind, Field field, Class<?> type, Function<Selection, Object> value) {
        String name = field.path().equals("value") ? Names.owner(field) : Names.plain(field);
        return new Measure(
                List.of(Column.of(kind + "_" + name, type)),
                Query.all(),
                (_, selection) -> List.of(value.apply(selection)));
    }
}
