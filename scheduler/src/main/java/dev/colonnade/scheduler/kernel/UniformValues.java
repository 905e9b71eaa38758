package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.Grid;
import dev.colonnade.core.pass.StagedLookups;
import dev.colonnade.core.spatial.SortedCells;
import dev.colonnade.scheduler.Tick;
import dev.colonnade.scheduler.graph.Arithmetic;
import dev.colonnade.scheduler.graph.Initialisation;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.ObjectReads;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Probe;
import dev.colonnade.scheduler.graph.Source;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes the values that are the same for every row, and holds them by slot, in the form that {@link Arithmetic} uses. */
final class UniformValues {
    private static final int MOMENTS = Source.Moment.values().length;

    long[] bits = {};

    @Nullable
    Object[] objects = {};

    /** Whether a value came from something that may change, other than a moment. */
    private boolean readsState;

    /** The inputs that the values follow from, if they follow from nothing else. */
    private @Nullable Inputs soleSource;

    /** A bit for each moment that was read. */
    private int momentsRead;

    private final long[] moments = new long[MOMENTS];

    // A lookup of one entity is a strip of one row.
    private final long[] oneLong = new long[1];
    private final int[] oneInt = new int[1];
    private final @Nullable Object[] oneObject = new Object[1];

    /** What one run of one system gives its sources. */
    static final class Inputs {
        final List<@Nullable Object> captured;
        final StagedLookups lookups;

        /** The run's rows while its own script is written, which may take copies of components. Otherwise 0. */
        int rowsToCopyFor;

        private boolean mayChangeResources;
        private final long[] moment = new long[MOMENTS];

        Inputs(List<@Nullable Object> captured, StagedLookups lookups) {
            this.captured = captured;
            this.lookups = lookups;
        }

        @SuppressWarnings("EnumOrdinal") // Only an index.
        void set(Tick tick, long randomKey, boolean writesArrays) {
            mayChangeResources = writesArrays;
            moment[Source.Moment.DT.ordinal()] = Arithmetic.of(tick.dt());
            moment[Source.Moment.DT_DOUBLE.ordinal()] = Arithmetic.of(tick.dtDouble());
            moment[Source.Moment.STEP.ordinal()] = tick.step();
            moment[Source.Moment.ALPHA.ordinal()] = Arithmetic.of(tick.alpha());
            moment[Source.Moment.RANDOM_KEY.ordinal()] = randomKey;
        }
    }

    /** Makes a slot for each node, and fills in the constants. */
    void bind(List<Node> nodes) {
        soleSource = null;
        bits = new long[nodes.size()];
        objects = new Object[nodes.size()];
        for (int slot = 0; slot < bits.length; slot++) {
            Node node = nodes.get(slot);
            if (node.isConstant() && node.kind() == TypeKind.REFERENCE) {
                objects[slot] = node.object();
            } else if (node.isConstant()) {
                bits[slot] = node.bits();
            }
        }
    }

    /** Returns whether computing the values again would give the same. */
    boolean areCurrent(Inputs inputs) {
        boolean same = soleSource == inputs;
        for (int left = momentsRead; same && left != 0; left &= left - 1) {
            int moment = Integer.numberOfTrailingZeros(left);
            same = moments[moment] == inputs.moment[moment];
        }
        return same;
    }

    /** Starts to note what the values are computed from. */
    void begin() {
        soleSource = null;
        readsState = false;
        momentsRead = 0;
    }

    /** Says that all values have been computed. */
    void end(Inputs inputs) {
        soleSource = readsState ? null : inputs;
    }

    void copy(int from, int to) {
        bits[to] = bits[from];
        objects[to] = objects[from];
    }

    void evaluate(Step.Evaluate step, Inputs inputs) {
        Node node = step.node();
        int slot = step.slot();
        Object a = objects[step.a()];
        switch (node.op()) {
            case SOURCE -> read((Source) node.detail(), slot, inputs);
            case COPY -> copy(step.a(), slot);
            case SELECT -> copy(bits[step.a()] != 0 ? step.b() : step.c(), slot);
            case CALL ->
                bits[slot] = Arithmetic.call((Method) node.detail(), bits[step.b()], bits[step.c()], bits[step.d()]);
            case FIELD -> {
                Field field = (Field) node.detail();
                readsState = true;
                read(field, a, field.getDeclaringClass().isInstance(a), slot);
            }
            case ELEMENT -> element(a, (int) bits[step.b()], node.kind(), slot);
            case LENGTH -> bits[slot] = ObjectReads.length(a);
            case ORDINAL -> bits[slot] = ObjectReads.ordinal(a);
            case INSTANCE_OF -> bits[slot] = ObjectReads.isInstance(a, objects[step.b()]) ? 1 : 0;
            case CLASS_OF -> objects[slot] = ObjectReads.classOf(a);
            case COMPONENT -> {
                readsState = true;
                objects[slot] = inputs.lookups.component(a, (Boolean) node.detail());
            }
            case LEAF -> bits[slot] = StagedLookups.leafOf(a);
            case PROBE -> probe((Probe) node.detail(), a, step, inputs);
            case ROW, LOCATE, CELL, TARGET -> lookUp(step, inputs.lookups);
            default -> {
                TypeKind from = node.input(0).kind();
                bits[slot] = from == TypeKind.REFERENCE
                        ? (a == objects[step.b()] ? 1 : 0)
                        : Arithmetic.apply(
                                node.op(), from, node.kind(), bits[step.a()], bits[step.b()], bits[step.c()]);
            }
        }
    }

    // A pattern switch is slow to link, and this runs in the first frame. The ordinal is only an index.
    @SuppressWarnings({"IfChainToSwitch", "EnumOrdinal"})
    private void read(Source source, int slot, Inputs inputs) {
        readsState |= !(source instanceof Source.Moment || source instanceof Source.Captured);
        if (source instanceof Source.Moment moment) {
            momentsRead |= 1 << moment.ordinal();
            moments[moment.ordinal()] = inputs.moment[moment.ordinal()];
            bits[slot] = moments[moment.ordinal()];
        } else if (source instanceof Source.Captured captured) {
            objects[slot] = inputs.captured.get(captured.index());
            bits[slot] = Arithmetic.unbox(objects[slot]);
        } else if (source instanceof Source.Resource resource) {
            objects[slot] = inputs.lookups.resource(resource.type(), inputs.mayChangeResources);
        } else if (source instanceof Source.StaticField named) {
            read(named.field(), null, Initialisation.isDone(named.field().getDeclaringClass()), slot);
        } else {
            bits[slot] = Initialisation.isDone(((Source.Initialised) source).type()) ? 1 : 0;
        }
    }

    private void read(Field field, @Nullable Object owner, boolean isThere, int slot) {
        bits[slot] = 0;
        objects[slot] = null;
        try {
            switch (isThere ? TypeKind.from(field.getType()) : TypeKind.VOID) {
                case VOID -> {}
                case REFERENCE -> objects[slot] = field.get(owner);
                case BOOLEAN -> bits[slot] = field.getBoolean(owner) ? 1 : 0;
                case FLOAT -> bits[slot] = Arithmetic.of(field.getFloat(owner));
                case DOUBLE -> bits[slot] = Arithmetic.of(field.getDouble(owner));
                default -> bits[slot] = field.getLong(owner);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private void probe(Probe probe, @Nullable Object subject, Step.Evaluate step, Inputs inputs) {
        readsState = true;
        switch (probe) {
            case SORTED_CELLS -> {
                SortedCells cells = subject instanceof Grid grid ? SortedCells.of(grid) : null;
                objects[step.slot()] = cells != null && cells.axes() == bits[step.b()] ? cells : null;
            }
            case ENTRY_OFFSET ->
                bits[step.slot()] = subject instanceof SortedCells cells
                                && objects[step.b()] instanceof dev.colonnade.core.Field field
                        ? cells.offsetOf(field)
                        : 0;
            case ENUM_CLASS ->
                objects[step.slot()] = subject instanceof dev.colonnade.core.Field field ? field.type() : null;
            case LISTS -> objects[step.slot()] = inputs.lookups.lists(subject, bits[step.b()] != 0);
            case RECORDS -> objects[step.slot()] = inputs.lookups.records(subject, objects[step.b()]);
            case BY_SLOT ->
                objects[step.slot()] = inputs.rowsToCopyFor == 0
                        ? subject
                        : inputs.lookups.bySlot(subject, objects[step.b()], inputs.rowsToCopyFor);
            case WITH_LEAF -> {
                StagedLookups.include(subject, (int) bits[step.b()]);
                objects[step.slot()] = subject;
            }
        }
    }

    private void element(@Nullable Object array, int index, TypeKind kind, int slot) {
        readsState = true;
        switch (kind) {
            case REFERENCE -> objects[slot] = ObjectReads.referenceAt(array, index);
            case LONG -> bits[slot] = ObjectReads.longAt(array, index);
            case FLOAT -> bits[slot] = Arithmetic.of(ObjectReads.floatAt(array, index));
            case DOUBLE -> bits[slot] = Arithmetic.of(ObjectReads.doubleAt(array, index));
            default -> bits[slot] = ObjectReads.intAt(array, index);
        }
    }

    private void lookUp(Step.Evaluate step, StagedLookups lookups) {
        readsState = true;
        Op op = step.node().op();
        TypeKind kind = step.node().kind();
        Object type = objects[step.a()];
        int leaf = (int) bits[step.b()];
        oneLong[0] = bits[op == Op.ROW ? step.a() : step.b()];
        oneInt[0] = (int) bits[step.c()];
        if (op == Op.ROW) {
            lookups.rows(oneLong, 1, oneInt);
        } else if (op == Op.LOCATE) {
            lookups.locate(type, oneLong, oneInt, 1, oneInt);
        } else if (op == Op.TARGET) {
            lookups.targets(type, oneLong, oneInt, 1, oneLong);
        } else if (kind == TypeKind.INT) {
            lookups.read(type, leaf, oneInt, 1, oneInt);
        } else if (kind == TypeKind.LONG) {
            lookups.read(type, leaf, oneInt, 1, oneLong);
        } else {
            lookups.read(type, leaf, oneInt, 1, oneObject);
            objects[step.slot()] = oneObject[0];
        }
        bits[step.slot()] = kind == TypeKind.LONG ? oneLong[0] : oneInt[0];
    }
}
