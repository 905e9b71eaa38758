package dev.colonnade.core.lattice;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.Neighbourhood;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeUser;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A lattice whose indexes have a place for every cell. */
public final class DenseLattice implements Lattice, TypeUser {
    final LatticeShape shape;

    private final Engine engine;
    private final ResourceCell resource;
    private final Subscription typeUse;
    private @Nullable Occupancy occupancy;
    private @Nullable CellRecords records;
    private boolean removed;

    /** The resource's value. */
    private @Nullable Object holder;

    DenseLattice(Engine engine, ResourceCell resource, LatticeShape shape) {
        this.engine = engine;
        this.resource = resource;
        this.shape = shape;
        this.typeUse = engine.storage.types.addUser(this);
    }

    void indexAgents(AgentFields fields, boolean onePerCell) {
        occupancy = new Occupancy(engine.storage, resource, shape, fields, onePerCell);
        engine.storage.indexes.add(occupancy);
    }

    void indexCells(ComponentType record) {
        records = new CellRecords(engine.storage, resource, shape, record);
        engine.storage.indexes.add(records);
    }

    /** Takes the place of the lattice that was last built in the same resource. */
    void installAs(Object value) {
        holder = value;
        if (resource.releaseLattice != null) {
            resource.releaseLattice.run();
        }
        resource.releaseLattice = this::release;
    }

    @Override
    public int width() {
        return shape.x().size();
    }

    @Override
    public int height() {
        return shape.y().size();
    }

    @Override
    public int depth() {
        return shape.z().size();
    }

    @Override
    public boolean contains(int x, int y) {
        shape.checkAxes(2);
        return shape.x().contains(x) && shape.y().contains(y);
    }

    @Override
    public boolean contains(int x, int y, int z) {
        shape.checkAxes(3);
        return shape.x().contains(x) && shape.y().contains(y) && shape.z().contains(z);
    }

    @Override
    public Neighbourhood at(int x, int y) {
        return around(2, x, y, 0, 0, false, true);
    }

    @Override
    public Neighbourhood at(int x, int y, int z) {
        return around(3, x, y, z, 0, false, true);
    }

    @Override
    public Neighbourhood moore(int x, int y, int radius) {
        return around(2, x, y, 0, radius, false, false);
    }

    @Override
    public Neighbourhood moore(int x, int y, int z, int radius) {
        return around(3, x, y, z, radius, false, false);
    }

    @Override
    public Neighbourhood vonNeumann(int x, int y, int radius) {
        return around(2, x, y, 0, radius, true, false);
    }

    @Override
    public Neighbourhood vonNeumann(int x, int y, int z, int radius) {
        return around(3, x, y, z, radius, true, false);
    }

    @Override
    public int countEmpty() {
        return allAgents().bits.empty();
    }

    @Override
    public Optional<Coordinates> randomEmpty(RandomGenerator random) {
        Objects.requireNonNull(random, "random");
        CellBits bits = allAgents().bits;
        return bits.empty() == 0
                ? Optional.empty()
                : Optional.of(shape.coordinates(bits.randomEmpty(random.nextLong())));
    }

    @Override
    public void fill(Function<Coordinates, ?> values) {
        Objects.requireNonNull(values, "records");
        engine.storage.guard.checkWritable();
        CellRecords cells = requireRecords();
        Class<?> type = cells.type.layout.type();
        ShardRegion region = engine.storage.region;
        LatticeShape whole =
                new LatticeShape(shape.axes(), shape.x(), new Axis(height(), false), new Axis(depth(), false));
        int layer = region == null ? 0 : whole.cells() / region.layers().count();
        int first = region == null ? 0 : region.border(region.shard) * layer;
        int end = region == null ? whole.cells() : region.border(region.shard + 1) * layer;
        // A function that draws from a generator must be asked for the other shards' cells too.
        IntConsumer skip = cell -> {
            var _ = values.apply(whole.coordinates(cell));
        };
        for (int cell = 0; cell < first; cell++) {
            skip.accept(cell);
        }
        IntFunction<?> checked = cell -> {
            if (cell == 0 && !cells.chunks().isEmpty()) {
                throw CoreError.INVALID_ARGUMENT.because(
                        "The lattice's cells have entities already.", "Set their records, or despawn them first.");
            }
            Object value = values.apply(whole.coordinates(first + cell));
            if (value != null && !type.isInstance(value)) {
                throw wrongRecord(value.getClass());
            }
            return value;
        };
        engine.mutator.spawnMany(
                end - first,
                List.of(type, Coordinates.class),
                List.of(checked, cell -> whole.coordinates(first + cell)));
        for (int cell = end; cell < whole.cells(); cell++) {
            skip.accept(cell);
        }
    }

    @Override
    public Entity cell(int x, int y) {
        return cells().entity(shape.require(2, x, y, 0));
    }

    @Override
    public Entity cell(int x, int y, int z) {
        return cells().entity(shape.require(3, x, y, z));
    }

    @Override
    public <T> T get(int x, int y, Class<T> record) {
        return read(shape.require(2, x, y, 0), record);
    }

    @Override
    public <T> T get(int x, int y, int z, Class<T> record) {
        return read(shape.require(3, x, y, z), record);
    }

    @Override
    public void remove() {
        engine.storage.guard.checkStructural("remove a lattice", "Remove it between frames, or in commands().run.");
        release();
        if (resource.value == holder) {
            resource.value = null;
        }
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        boolean used = type == resource.descriptor.type();
        for (ComponentType component : engine.storage.types.componentsAmong(Set.of(type))) {
            used |= (occupancy != null && occupancy.fields.types.has(component.id))
                    || (records != null && (records.type == component || type == Coordinates.class));
        }
        return used ? Optional.of("Remove the lattice") : Optional.empty();
    }

    /** Returns what a kernel reads cells from. The lifter inlines this. */
    public @Nullable CellRecords records() {
        return records;
    }

    /**
     * Returns the number of the cell that a kernel is to read, or -1 where only the lambda can tell the outcome. The
     * record is null for a read of the cell's entity. The lifter inlines this.
     */
    public int findForKernel(int axes, int x, int y, int z, @Nullable Class<?> record) {
        CellRecords cells = records;
        boolean ready = cells != null
                && cells.isReady()
                && axes == shape.axes()
                && (record == null || record == cells.type.layout.type());
        return shape.find(x, y, z) | (ready ? 0 : -1);
    }

    /** Returns the agents' index, ready to be read. */
    Occupancy agents() {
        engine.storage.guard.checkOpen();
        Occupancy agents = requireAgents();
        agents.open();
        return agents;
    }

    private Occupancy allAgents() {
        if (engine.storage.region != null) {
            throw ShardRegion.refusal("ask for the empty cells of its whole lattice", "Ask a neighbourhood.");
        }
        return agents();
    }

    int planeOf(Enum<?> kind) {
        return requireAgents().fields.planeOf(kind);
    }

    void release() {
        removed = true;
        typeUse.unsubscribe();
        if (occupancy != null) {
            occupancy.release();
            occupancy = null;
        }
        if (records != null) {
            records.release();
            records = null;
        }
    }

    private <T> T read(int cell, Class<T> record) {
        CellRecords cells = cells();
        if (Objects.requireNonNull(record, "record") != cells.type.layout.type()) {
            throw wrongRecord(record);
        }
        return record.cast(cells.record(Shapes.layout(record), cell));
    }

    private CellRecords cells() {
        engine.storage.guard.checkOpen();
        CellRecords cells = requireRecords();
        cells.open();
        return cells;
    }

    private Region around(int axes, int x, int y, int z, int radius, boolean diamond, boolean hasCentre) {
        shape.checkAxes(axes);
        int atX = shape.x().place(x);
        int atY = shape.y().place(y);
        int atZ = shape.z().place(z);
        if ((atX | atY | atZ | radius) < 0
                || !shape.y().holdsAround(atY, radius)
                || !shape.z().holdsAround(atZ, radius)) {
            throw radius < 0
                    ? CoreError.INVALID_ARGUMENT.because(
                            "A neighbourhood's radius is " + radius + ".", "Give 0 or more.")
                    : shape.outside(x, y, z);
        }
        return new Region(this, atX, atY, atZ, radius, diamond, hasCentre, CellBits.ANY);
    }

    private Occupancy requireAgents() {
        if (occupancy == null) {
            throw lacks("agents");
        }
        return occupancy;
    }

    private CellRecords requireRecords() {
        if (records == null) {
            throw lacks("cells");
        }
        return records;
    }

    private ColonnadeException lacks(String setting) {
        return removed
                ? CoreError.EXPIRED.because("The lattice was removed.", "Build a new one.")
                : CoreError.INVALID_ARGUMENT.because(
                        "The lattice was built without " + setting + "(...).", "Add that setting to its builder.");
    }

    private ColonnadeException wrongRecord(Class<?> given) {
        return CoreError.INVALID_ARGUMENT.because(
                "The lattice's cells carry a " + requireRecords().type.name() + ", not a " + given.getSimpleName()
                        + ".",
                "Other components of a cell are read and set through its entity.");
    }
}
