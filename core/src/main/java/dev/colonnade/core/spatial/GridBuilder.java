package dev.colonnade.core.spatial;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Field;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.type.Fields;
import dev.colonnade.memory.Varargs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Collects and checks a grid's settings. */
public final class GridBuilder implements Grid.Builder {
    static final int MAX_CELLS = 1 << 28;

    private record Bounds(Field position, double min, double max, boolean wraps) {}

    private final Engine engine;
    private final List<Bounds> bounds = new ArrayList<>();
    private final List<Field> carried = new ArrayList<>();
    private double cellSize;

    public GridBuilder(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Grid.Builder axis(Field position, double min, double max) {
        return add(new Bounds(position, min, max, false));
    }

    @Override
    public Grid.Builder wrappedAxis(Field position, double min, double max) {
        return add(new Bounds(position, min, max, true));
    }

    @Override
    public Grid.Builder cellSize(double size) {
        if (!(size > 0)) {
            throw CoreError.INVALID_ARGUMENT.because("A grid's cell size is " + size + ".", "Give a positive one.");
        }
        cellSize = size;
        return this;
    }

    @Override
    public Grid.Builder carry(Field... fields) {
        carried.addAll(Varargs.copy(fields, "fields"));
        return this;
    }

    @Override
    public Grid build() {
        return build(Grid.class, grid -> grid);
    }

    @Override
    public <R> R build(Class<R> resource, Function<Grid, R> holder) {
        Objects.requireNonNull(holder, "holder");
        engine.storage.guard.checkWritable();
        GridShape shape = shape();
        ResourceCell resourceCell = engine.resources.vacantForIndex(resource, "grid");
        UniformGrid grid = new UniformGrid(engine, resourceCell, shape);
        R value = Objects.requireNonNull(holder.apply(grid), "holder's result");
        resourceCell.set(value, engine.access.systemState);
        resourceCell.holdsGrid = true;
        engine.storage.guard.endWithPlugin(grid::clear);
        return value;
    }

    private GridShape shape() {
        if (bounds.size() < 2 || bounds.size() > 3 || cellSize == 0) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The grid has " + bounds.size() + " axes and " + (cellSize == 0 ? "no" : "a") + " cell size.",
                    "Give it two or three axes and a cellSize.");
        }
        List<Axis> axes = bounds.stream()
                .map(each -> Axis.of(each.min(), each.max(), each.wraps(), cellSize))
                .toList();
        if (axes.stream().mapToDouble(Axis::cells).reduce(1, (a, b) -> a * b) > MAX_CELLS) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "With cells of size " + cellSize + " the grid would have more than " + MAX_CELLS + ".",
                    "Make the cells larger or the bounds tighter.");
        }
        ShardRegion region = engine.storage.region;
        if (region != null) {
            Axis last = axes.getLast();
            Fields.Place position = Fields.placeOf(bounds.getLast().position());
            region.cut(
                    new ShardRegion.Layers(
                            last.cells(),
                            last.wraps(),
                            last.min(),
                            last.scale(),
                            at -> Double.isFinite(at) ? last.cellOf(at) : -1),
                    true,
                    List.of(new ShardRegion.Position(
                            engine.storage.types.component(position.layout()), position.leaf())));
        }
        return new GridShape(
                axes,
                Stream.concat(bounds.stream().map(Bounds::position), carried.stream())
                        .toList(),
                engine.storage.types.fixIdentity() != null,
                region);
    }

    private Grid.Builder add(Bounds axis) {
        String name = FieldColumns.name(axis.position());
        if (!(axis.position() instanceof FloatField || axis.position() instanceof DoubleField)) {
            throw CoreError.INVALID_ARGUMENT.because(name + " cannot be an axis.", "Use a float or a double field.");
        }
        double extent = axis.max() - axis.min();
        if (!(extent >= Double.MIN_NORMAL && Double.isFinite(extent))) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The axis " + name + " runs from " + axis.min() + " to " + axis.max() + ".",
                    "Give finite bounds, the lower one first.");
        }
        bounds.add(axis);
        return this;
    }
}
