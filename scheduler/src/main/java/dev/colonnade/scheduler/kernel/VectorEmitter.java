package dev.colonnade.scheduler.kernel;

import static dev.colonnade.core.type.HiddenClass.describe;
import static dev.colonnade.core.type.HiddenClass.signature;
import static java.lang.classfile.TypeKind.BOOLEAN;
import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.LONG;
import static java.lang.classfile.TypeKind.REFERENCE;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.colonnade.memory.Raw;
import dev.colonnade.scheduler.graph.Column;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Emits a stage as an unmasked loop of Vector API calls. The widest kind in it sets the one lane count. */
final class VectorEmitter {
    private static final Map<Op, String> SHIFTS =
            Map.of(Op.SHL, "LSHL", Op.SHR, "ASHR", Op.USHR, "LSHR", Op.ROTATE, "ROL");

    private static final ClassDesc RAW = describe(Raw.class);

    /** HotSpot inlines no method that is longer. */
    private static final int INLINE_LIMIT = 325;

    final VectorApi api;

    private final StageClass stage;
    private final CodeBuilder code;
    private final Step.Run run;
    private final int lanes;

    private final Map<Node, Held> held = new HashMap<>();

    /** For each load and store, the local with the offset of the strip's first cell. */
    private final Map<Node, Integer> starts = new HashMap<>();

    private int data;
    private int target;
    private int row;

    /** The local with a node's vector, and the kind of its lanes: a mask has those of what was compared. */
    private record Held(int local, TypeKind lanes) {}

    VectorEmitter(StageClass stage, Step.Run run, int lanes) {
        this.stage = stage;
        this.code = stage.code;
        this.run = run;
        this.lanes = lanes;
        this.api = new VectorApi(stage, lanes);
    }

    /** Returns the stage, and lists the uniform nodes that it reads. */
    static Stage emit(Step.Run run, Places places, List<Node> uniforms) {
        int lanes =
                VectorApi.open() / (run.nodes.stream().anyMatch(VectorEmitter::isWide) ? Long.BYTES : Integer.BYTES);
        return StageClass.define("Vector", run, places, uniforms, stage -> new VectorEmitter(stage, run, lanes).loop());
    }

    /** Returns whether a node works on longs or doubles, row by row. */
    static boolean isWide(Node node) {
        return node.varies()
                && (node.kind().slotSize() == 2
                        || node.inputs().stream().anyMatch(input -> input.kind().slotSize() == 2));
    }

    /** Inlined, the loop would be compiled again with each caller, and there it might run out of room and allocate. */
    void preventInlining() {
        for (int i = 0; i < INLINE_LIMIT; i++) {
            code.nop();
        }
    }

    /** Emits the loop over the rows, which ends the stage. */
    void forEachVector(Runnable body) {
        // With an int counter the JIT keeps every bounds check of a segment in the loop.
        code.iload(StageClass.FROM).i2l();
        row = stage.keep(LONG);
        Label done = code.newLabel();
        Label next = code.newBoundLabel();
        code.lload(row).iload(StageClass.TO).i2l().lcmp().ifge(done);
        body.run();
        code.lload(row).loadConstant((long) lanes).ladd().lstore(row).goto_(next);
        code.labelBinding(done).return_();
    }

    /** Takes a node's vector or mask, given the kind of its lanes. */
    void hold(Node node, TypeKind kind) {
        held.put(node, new Held(stage.keep(REFERENCE), kind));
    }

    /** Takes a node's vector as its column has it, where a mask is ints. */
    void holdFromColumn(Node node) {
        if (node.kind() == BOOLEAN) {
            api.pushOperator("EQ");
            pushInts(1);
            api.compare(INT);
        }
        hold(node, node.kind().asLoadable());
    }

    /** Pushes the current rows' part of an array, which the argument pushes. */
    void load(TypeKind kind, Runnable array) {
        api.pushSpecies(kind);
        array.run();
        code.lload(row).l2i();
        api.loadArray(kind);
    }

    private void loop() {
        preventInlining();
        List<Node> stores =
                run.nodes.stream().filter(node -> node.op() == Op.STORE).toList();
        data = bindMemory("data", "offsets", "first", List.copyOf(run.loads));
        target = bindMemory("target", "targetOffsets", "targetFirst", stores);
        forEachVector(() -> {
            run.copies.forEach(this::spill);
            run.nodes.stream().filter(node -> node.op() != Op.STORE).forEach(this::compute);
            // A store may overwrite the column that another one copies.
            stores.forEach(store -> vectorOf(store.input(0)));
            stores.forEach(this::store);
        });
    }

    /** Emits the lookups of a segment and of the columns in it, and returns the segment's local. */
    private int bindMemory(String segment, String offsets, String first, List<Node> accesses) {
        for (Node access : accesses) {
            stage.pushField(offsets, CD_int.arrayType());
            code.loadConstant(access.column().index()).iaload();
            stage.pushField(first, CD_int);
            code.loadConstant(access.column().width()).imul().iadd().i2l();
            starts.put(access, stage.keep(LONG));
        }
        stage.pushField(segment, describe(MemorySegment.class));
        code.invokestatic(RAW, "exact", signature(MemorySegment.class, MemorySegment.class));
        return stage.keep(REFERENCE);
    }

    void compute(Node node) {
        TypeKind kind = node.kind();
        switch (node.op()) {
            case COPY -> kind = push(node.input(0));
            case CONVERT -> api.convert(push(node.input(0)), kind);
            case REINTERPRET -> api.reinterpret(push(node.input(0)), kind);
            case SELECT -> {
                push(node.input(2));
                push(node.input(1));
                api.castMask(push(node.input(0)), kind);
                api.blend(kind);
            }
            case EQ, LT, LE -> {
                kind = node.input(0).kind();
                pushOperands(node);
                api.compare(kind);
            }
            case SHL, SHR, USHR, ROTATE -> shift(node);
            default -> {
                if (kind == BOOLEAN) {
                    kind = combineMasks(node);
                } else {
                    pushOperands(node);
                    api.lanewise(kind, node.inputs().size());
                }
            }
        }
        hold(node, kind);
        if (stage.hasColumn(node) && !run.unshared.contains(node)) {
            spill(node);
        }
    }

    private void shift(Node node) {
        Node distance = node.input(1);
        push(node.input(0));
        api.pushOperator(Objects.requireNonNull(SHIFTS.get(node.op())));
        if (distance.varies()) {
            api.convert(push(distance), node.kind());
            api.lanewise(node.kind(), 2);
        } else {
            stage.pushUniform(distance);
            code.conversion(INT, node.kind());
            api.lanewiseWithScalar(node.kind());
        }
    }

    private TypeKind combineMasks(Node node) {
        TypeKind kind = vectorOf(node.input(node.input(0).varies() ? 0 : 1)).lanes;
        node.inputs().forEach(input -> api.castMask(push(input), kind));
        api.combineMasks(
                kind, node.op().name().toLowerCase(Locale.ROOT), node.inputs().size());
        return kind;
    }

    private void pushOperands(Node node) {
        push(node.input(0));
        api.pushOperator(node.op().name());
        node.inputs().stream().skip(1).forEach(this::push);
    }

    private void spill(Node node) {
        pushAsColumn(node);
        storeInColumn(node);
    }

    void pushAsColumn(Node node) {
        if (node.kind() == BOOLEAN) {
            pushInts(0);
            pushInts(1);
            api.castMask(push(node), INT);
            api.blend(INT);
        } else {
            push(node);
        }
    }

    /** Takes a vector. */
    void storeInColumn(Node node) {
        stage.pushColumn(node);
        code.lload(row).l2i();
        api.storeArray(node.kind().asLoadable());
    }

    private void load(Node load) {
        Column column = load.column();
        int bytes = lanes * column.width();
        if (bytes >= VectorApi.MIN_BYTES) {
            api.load(column.cell(), () -> pushCell(data, load));
            api.convert(column.cell(), load.kind());
            return;
        }
        // The smallest vector could reach past the end of the chunk.
        pushCell(data, load);
        code.loadConstant(bytes);
        code.invokestatic(RAW, "getBits", signature(long.class, MemorySegment.class, long.class, int.class));
        code.l2i();
        api.unpack(column.cell());
    }

    private void store(Node store) {
        Column column = store.column();
        int bytes = lanes * column.width();
        if (bytes >= VectorApi.MIN_BYTES) {
            api.convert(push(store.input(0)), column.cell());
            api.store(column.cell(), () -> pushCell(target, store));
            return;
        }
        // The smallest vector would overwrite the rows that follow.
        pushCell(target, store);
        code.loadConstant(bytes);
        push(store.input(0));
        api.pack(column.cell());
        code.i2l();
        code.invokestatic(
                RAW, "setBits", signature(void.class, MemorySegment.class, long.class, int.class, long.class));
    }

    /** Pushes a segment, and the offset of the current row's cell. */
    private void pushCell(int segment, Node access) {
        code.aload(segment)
                .lload(row)
                .loadConstant((long) access.column().width())
                .lmul();
        code.lload(Objects.requireNonNull(starts.get(access))).ladd();
    }

    /** Pushes a node's vector or mask, and returns the kind of its lanes. */
    TypeKind push(Node node) {
        Held vector = vectorOf(node);
        code.aload(vector.local);
        return vector.lanes;
    }

    /** Returns where a node's vector is, having fetched it if it comes from outside the stage. */
    private Held vectorOf(Node node) {
        Held vector = held.get(node);
        if (vector != null) {
            return vector;
        }
        TypeKind kind = node.kind().asLoadable();
        if (run.loads.contains(node)) {
            load(node);
        } else if (node.varies()) {
            load(kind, () -> stage.pushColumn(node));
        } else {
            // Emitted inside the loop: the JIT hoists it, and a vector that lives across the loop's head may be boxed.
            api.pushSpecies(kind);
            stage.pushUniform(node);
            api.broadcast(kind);
        }
        holdFromColumn(node);
        return vectorOf(node);
    }

    private void pushInts(int value) {
        api.pushSpecies(INT);
        code.loadConstant(value);
        api.broadcast(INT);
    }
}
