package dev.colonnade.scheduler.kernel;

import static dev.colonnade.core.type.HiddenClass.describe;
import static java.lang.classfile.TypeKind.DOUBLE;
import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.REFERENCE;

import dev.colonnade.scheduler.graph.Item;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Walk;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Emits a whole search with a row in each lane. Each of a vector's {@link Candidates} is broadcast, and a mask says
 * which lanes it is near. So every row meets its neighbours in the cursor's order, and gets the same bits.
 */
final class LaneEmitter {
    private static final ClassDesc CANDIDATES = describe(Candidates.class);

    private final StageClass stage;
    private final CodeBuilder code;
    private final Walk walk;
    private final VectorEmitter vectors;
    private final VectorApi api;
    private final int axes;

    // Locals.
    private final int[] positions = new int[3];
    private final int[] centres = new int[3];
    private final int[] shifts = new int[3];
    private final int[] offsets = new int[3];
    private final Map<Node, Integer> cells = new HashMap<>();
    private int entry;

    private LaneEmitter(StageClass stage, Step.Run run, Walk walk) {
        this.stage = stage;
        this.code = stage.code;
        this.walk = walk;
        this.vectors = new VectorEmitter(stage, run, lanes());
        this.api = vectors.api;
        this.axes = walk.kind().axes;
    }

    /** Returns the rows in a vector. Offsets are doubles, whatever the positions are. */
    static int lanes() {
        return VectorApi.open() / Double.BYTES;
    }

    /** Returns the stage, and lists the uniform nodes that it reads. */
    static Stage emit(Step.Run run, Walk walk, Places places, List<Node> uniforms) {
        return StageClass.define("Lanes", run, places, uniforms, stage -> new LaneEmitter(stage, run, walk).rows());
    }

    private void rows() {
        vectors.preventInlining();
        int firsts = field("firsts", int[].class);
        int stretches = field("stretches", int[].class);
        int[] shiftsByTurn = new int[axes];
        for (int axis = 0; axis < axes; axis++) {
            positions[axis] = column("positions", double[][].class, axis, DOUBLE);
            centres[axis] = column("centres", double[][].class, axis, DOUBLE);
            shiftsByTurn[axis] = column("shifts", double[][].class, axis, DOUBLE);
        }
        for (Node node : walk.body()) {
            if (node.op() == Op.ITEM) {
                cells.put(node, column("cells", Object[].class, cells.size(), node.kind()));
            }
        }
        code.iconst_0();
        int vector = stage.keep(INT);
        vectors.forEachVector(() -> {
            List<Walk.Carried> carried = walk.carried();
            int[] locals = carried.stream().mapToInt(this::load).toArray();
            int stretch = element(firsts, vector, 1, 0);
            int last = element(firsts, vector, 1, 1);
            Label done = code.newLabel();
            Label nextStretch = code.newBoundLabel();
            code.iload(stretch).iload(last).if_icmpge(done);
            entry = element(stretches, stretch, 4, 0);
            int end = element(stretches, stretch, 4, 1);
            int turns = element(stretches, stretch, 4, 2);
            for (int axis = 0; axis < axes; axis++) {
                code.aload(shiftsByTurn[axis])
                        .iload(turns)
                        .loadConstant(2 * axis)
                        .iushr()
                        .iconst_3()
                        .iand()
                        .daload();
                shifts[axis] = stage.keep(DOUBLE);
            }
            Label nextEntry = code.newBoundLabel();
            for (int i = 0; i < locals.length; i++) {
                code.aload(locals[i]);
                vectors.holdFromColumn(carried.get(i).node());
            }
            if (!walk.going().isConstant()) {
                vectors.push(walk.going());
                api.anyTrue();
                code.ifeq(done);
            }
            visit(carried, locals);
            code.iinc(entry, 1).iload(entry).iload(end).if_icmplt(nextEntry);
            code.iinc(stretch, 1).goto_(nextStretch).labelBinding(done);
            for (int i = 0; i < locals.length; i++) {
                code.aload(locals[i]);
                vectors.storeInColumn(carried.get(i).node());
            }
            code.iinc(vector, 1);
        });
    }

    /** Takes all lanes past one candidate. */
    private void visit(List<Walk.Carried> carried, int[] locals) {
        for (int axis = 0; axis < axes; axis++) {
            offsets[axis] = offset(axis);
        }
        int inside = inside();
        for (Node node : walk.body()) {
            if (node.op() == Op.ITEM) {
                item(node, (Item) node.detail());
            } else if (node.op() != Op.CARRIED) {
                vectors.compute(node);
            }
        }

        for (int i = 0; i < locals.length; i++) {
            Node next = carried.get(i).next();
            TypeKind kind = next.kind().asLoadable();
            code.aload(locals[i]);
            vectors.pushAsColumn(next);
            code.aload(inside);
            api.castMask(DOUBLE, kind);
            api.blend(kind);
            code.astore(locals[i]);
        }
    }

    /**
     * Loads a carried value into the local that it keeps. The JIT holds that in a register across the loops' heads only
     * if it knows the class of all that arrives there, and never if it is a mask. So a mask is kept as its column has it.
     */
    private int load(Walk.Carried carried) {
        TypeKind kind = carried.node().kind().asLoadable();
        vectors.load(kind, () -> stage.pushColumn(carried.node()));
        return stage.keep(REFERENCE);
    }

    private int offset(int axis) {
        broadcast(DOUBLE, positions[axis]);
        api.pushOperator("SUB");
        vectors.load(DOUBLE, () -> code.aload(centres[axis]));
        api.lanewise(DOUBLE, 2);
        api.pushOperator("SUB");
        api.pushSpecies(DOUBLE);
        code.dload(shifts[axis]);
        api.broadcast(DOUBLE);
        api.lanewise(DOUBLE, 2);
        return stage.keep(REFERENCE);
    }

    /** Returns the local with the mask of the lanes that the candidate is near. */
    private int inside() {
        if (walk.kind().isRound()) {
            square(() -> code.aload(offsets[0]));
            for (int axis = 1; axis < axes; axis++) {
                int offset = offsets[axis];
                api.pushOperator("ADD");
                square(() -> code.aload(offset));
                api.lanewise(DOUBLE, 2);
            }
            api.pushOperator("LE");
            square(() -> vectors.push(walk.reach(0)));
            api.compare(DOUBLE);
        }
        for (int axis = 0; axis < axes && !walk.kind().isRound(); axis++) {
            code.aload(offsets[axis]);
            api.pushOperator("ABS");
            api.lanewise(DOUBLE, 1);
            api.pushOperator("LE");
            vectors.push(walk.reach(axis));
            api.compare(DOUBLE);
            if (axis > 0) {
                api.combineMasks(DOUBLE, "and", 2);
            }
        }
        return stage.keep(REFERENCE);
    }

    private void item(Node node, Item item) {
        if (item.part() == Item.Part.OFFSET) {
            code.aload(offsets[(int) node.input(0).bits()]);
        } else {
            broadcast(node.kind(), Objects.requireNonNull(cells.get(node)));
        }
        vectors.hold(node, node.kind());
    }

    private void square(Runnable vector) {
        vector.run();
        api.pushOperator("MUL");
        vector.run();
        api.lanewise(DOUBLE, 2);
    }

    /** Pushes the current entry's value in a column, in all lanes. */
    private void broadcast(TypeKind kind, int column) {
        api.pushSpecies(kind);
        code.aload(column).iload(entry).arrayLoad(kind);
        api.broadcast(kind);
    }

    private int field(String name, Class<?> type) {
        stage.pushField("candidates", CANDIDATES);
        code.getfield(CANDIDATES, name, describe(type));
        return stage.keep(REFERENCE);
    }

    private int column(String field, Class<?> type, int index, TypeKind kind) {
        code.aload(field(field, type))
                .loadConstant(index)
                .aaload()
                .checkcast(kind.upperBound().arrayType());
        return stage.keep(REFERENCE);
    }

    private int element(int array, int index, int times, int plus) {
        code.aload(array)
                .iload(index)
                .loadConstant(times)
                .imul()
                .loadConstant(plus)
                .iadd()
                .iaload();
        return stage.keep(INT);
    }
}
