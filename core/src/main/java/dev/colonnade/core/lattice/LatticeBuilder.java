package dev.colonnade.core.lattice;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.Varargs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects and checks a lattice's settings. */
public final class LatticeBuilder implements Lattice.Builder {
    private static final int MAX_CELLS = 1 << 28;
    private static final long MAX_RECORD_BYTES = 1L << 31;

    private final Engine engine;
    private final List<Axis> axes = new ArrayList<>();
    private List<IntField> position = List.of();
    private @Nullable EnumField<?> kind;
    private boolean onePerCell;
    private @Nullable Layout record;

    public LatticeBuilder(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Lattice.Builder axis(int size) {
        return add(new Axis(size, false));
    }

    @Override
    public Lattice.Builder wrappedAxis(int size) {
        return add(new Axis(size, true));
    }

    @Override
    public Lattice.Builder agents(IntField... fields) {
        position = Varargs.copy(fields, "position");
        return this;
    }

    @Override
    public Lattice.Builder kinds(EnumField<?> field) {
        kind = Objects.requireNonNull(field, "kind");
        return this;
    }

    @Override
    public Lattice.Builder onePerCell() {
        onePerCell = true;
        return this;
    }

    @Override
    public Lattice.Builder cells(Class<?> type) {
        Layout layout = Shapes.layout(Objects.requireNonNull(type, "record"));
        if (layout.hasReferences()) {
            throw CoreError.NO_COLUMN.because(
                    type.getSimpleName() + " has a reference field, which lives on the heap.",
                    "Keep that field in another component of the cells' entities.");
        }
        record = layout;
        return this;
    }

    @Override
    public Lattice build() {
        return build(Lattice.class, lattice -> lattice);
    }

    @Override
    public <R> R build(Class<R> resource, Function<Lattice, R> holder) {
        Objects.requireNonNull(holder, "holder");
        engine.storage.guard.checkStructural("build a lattice", "Build it between frames, or in commands().run.");
        LatticeShape shape = shape();
        checkContents(shape);
        ResourceCell resourceCell = engine.resources.vacantForIndex(resource, "lattice");
        DenseLattice lattice = new DenseLattice(
                engine, resourceCell, engine.storage.region == null ? shape : windowOf(shape, engine.storage.region));
        try {
            if (!position.isEmpty()) {
                lattice.indexAgents(new AgentFields(engine.storage.types, position, kind), onePerCell);
            }
            if (record != null) {
                lattice.indexCells(engine.storage.types.component(record));
            }
            R value = Objects.requireNonNull(holder.apply(lattice), "holder's result");
            resourceCell.set(value, engine.access.systemState);
            lattice.installAs(value);
            engine.storage.guard.endWithPlugin(lattice::release);
            return value;
        } catch (RuntimeException | Error e) {
            lattice.release();
            throw e;
        }
    }

    private LatticeShape shape() {
        if (axes.size() < 2 || axes.size() > 3) {
            throw invalid("The lattice has " + axes.size() + " axes.", "Give it two or three.");
        }
        LatticeShape shape = new LatticeShape(
                axes.size(), axes.get(0), axes.get(1), axes.size() == 2 ? new Axis(1, false) : axes.get(2));
        if ((double) shape.x().size() * shape.y().size() * shape.z().size() > MAX_CELLS) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "A lattice of " + shape + " has more than " + MAX_CELLS + " cells.", "Make it smaller.");
        }
        return shape;
    }

    private LatticeShape windowOf(LatticeShape shape, ShardRegion region) {
        Axis last = axes.getLast();
        List<ShardRegion.Position> positions = new ArrayList<>();
        if (!position.isEmpty()) {
            Fields.Place place = Fields.placeOf(position.getLast());
            positions.add(new ShardRegion.Position(engine.storage.types.component(place.layout()), place.leaf()));
        }
        positions.add(new ShardRegion.Position(engine.storage.types.component(Coordinates.class), axes.size() - 1));
        region.cut(
                new ShardRegion.Layers(last.size(), last.wraps(), 0, 1, at -> last.place((int) at)), false, positions);
        Axis window = new Axis(
                last.size(), last.wraps(), region.windowStart(region.shard), region.windowLayers(region.shard));
        return axes.size() == 2
                ? new LatticeShape(2, shape.x(), window, shape.z())
                : new LatticeShape(3, shape.x(), shape.y(), window);
    }

    private void checkContents(LatticeShape shape) {
        boolean needsAgents = record == null || kind != null || onePerCell || !position.isEmpty();
        if (needsAgents && position.size() != axes.size()) {
            throw invalid(
                    "The lattice has " + axes.size() + " axes, and its agents " + position.size() + " position fields.",
                    "Give agents(...) one field for each axis. A lattice of records alone needs just cells(...).");
        }
        for (IntField field : position) {
            if (field.component() != position.getFirst().component()
                    || position.indexOf(field) != position.lastIndexOf(field)) {
                throw invalid(
                        "The agents' position is not made of different fields of one component.",
                        "Use a record such as Position(int x, int y), and name each field once.");
            }
            checkComponent(field.component());
        }
        if (kind != null) {
            checkComponent(kind.component());
        }
        if (record != null) {
            checkComponent(record.type());
            if (CellRecords.bytes(record, shape.cells()) > MAX_RECORD_BYTES) {
                throw CoreError.LIMIT_EXCEEDED.because(
                        "The " + record.type().getSimpleName() + " records of " + shape
                                + " cells, with 4 more bytes each, take over " + MAX_RECORD_BYTES + " bytes.",
                        "Move the fields that no neighbour reads to another component of the cells' entities.");
            }
        }
    }

    private void checkComponent(Class<?> type) {
        if (type == Coordinates.class) {
            throw invalid(
                    "Coordinates is the component of the cells' entities.",
                    "Give the agents' position, and the cells' record, a class of your own.");
        }
        if (engine.storage.types.component(type).sparse) {
            throw CoreError.NO_COLUMN.because(
                    type.getSimpleName() + " is sparse, so it has no columns.", "Use a component that is not.");
        }
    }

    private Lattice.Builder add(Axis axis) {
        if (axis.size() < 1) {
            throw invalid("An axis of the lattice has " + axis.size() + " cells.", "Give 1 or more.");
        }
        axes.add(axis);
        return this;
    }

    private static ColonnadeException invalid(String detail, String hint) {
        return CoreError.INVALID_ARGUMENT.because(detail, hint);
    }
}
