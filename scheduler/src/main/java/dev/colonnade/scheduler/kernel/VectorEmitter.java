package dev.colonnade.scheduler.kernel;

import static java.lang.classfile.TypeKind.BOOLEAN;
import static java.lang.classfile.TypeKind.INT;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.colonnade.scheduler.lift.Column;
import dev.colonnade.scheduler.lift.Lowering;
import dev.colonnade.scheduler.lift.Node;
import dev.colonnade.scheduler.lift.Op;
import dev.colonnade.scheduler.lift.Program;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Emits a program as an unmasked loop of Vector API calls. The widest kind in it sets the one lane count. */
final class VectorEmitter {
    /** The most rows that a vector loop needs in order to take a step. */
    static final int MAX_SPAN = 16;

    private static final Map<Op, String> SHIFTS = Map.of(Op.SHL, "LSHL", Op.SHR, "ASHR", Op.USHR, "LSHR");

    private final LoopClass loop;
    private final CodeBuilder code;
    private final int lanes;
    private final VectorApi api;
    private final ScalarEmitter scalars;
    private final Map<Node, Held> held = new HashMap<>();

    /** The local with a node's vector, and the kind of its lanes: a mask has those of what was compared. */
    private record Held(int local, TypeKind lanes) {}

    private VectorEmitter(LoopClass loop, Program program, int lanes) {
        this.loop = loop;
        this.code = loop.code();
        this.lanes = lanes;
        this.api = new VectorApi(code, lanes);
        this.scalars = new ScalarEmitter(loop, program);
    }

    static RowLoop emit(Program source) {
        Program program = Lowering.forVectors(source);
        List<Node> varying = program.nodes().stream().filter(Node::varies).toList();
        int widest = Stream.concat(varying.stream(), program.stores().stream().map(Program.Store::value))
                .mapToInt(node -> Column.widthOf(node.kind()))
                .reduce(Integer.BYTES, Math::max);
        int lanes = VectorApi.open() / widest;
        int span = LoopClass.columns(program)
                .mapToInt(column -> VectorApi.MIN_BYTES / column.width())
                .reduce(lanes, Math::max);
        return LoopClass.define("VectorLoop", loop -> {
            VectorEmitter emitter = new VectorEmitter(loop, program, lanes);
            loop.forRows(program, lanes, span, () -> {
                varying.forEach(emitter::compute);
                program.stores().forEach(emitter::store);
            });
        });
    }

    private void compute(Node node) {
        TypeKind kind = node.kind();
        switch (node.op()) {
            case LOAD -> load(node.column());
            case CONVERT -> {
                push(node.input(0));
                api.convert(node.input(0).kind(), kind);
            }
            case SELECT -> {
                push(node.input(2));
                push(node.input(1));
                pushMask(node.input(0), kind);
                api.blend(kind);
            }
            case EQ, LT, LE -> {
                kind = node.input(0).kind();
                pushOperands(node);
                api.compare(kind);
            }
            case SHL, SHR, USHR -> shift(node);
            default -> {
                if (kind == BOOLEAN) {
                    kind = combineMasks(node);
                } else {
                    pushOperands(node);
                    api.lanewise(kind, node.inputs().size());
                }
            }
        }
        keep(node, kind);
    }

    private void load(Column column) {
        api.pushSpecies(column.cell());
        loop.pushData();
        loop.pushOffset(column);
        api.load(column.cell());
        api.convert(column.cell(), column.cell().asLoadable());
    }

    private void shift(Node node) {
        Node distance = node.input(1);
        push(node.input(0));
        api.pushOperator(Objects.requireNonNull(SHIFTS.get(node.op())));
        if (distance.varies()) {
            push(distance);
            api.convert(INT, node.kind());
            api.lanewise(node.kind(), 2);
        } else {
            scalars.push(distance);
            code.conversion(INT, node.kind());
            api.lanewiseWithScalar(node.kind());
        }
    }

    private TypeKind combineMasks(Node node) {
        Node varying = node.input(node.input(0).varies() ? 0 : 1);
        TypeKind kind = Objects.requireNonNull(held.get(varying)).lanes;
        node.inputs().forEach(input -> pushMask(input, kind));
        api.combineMasks(
                node.op().name().toLowerCase(Locale.ROOT), node.inputs().size());
        return kind;
    }

    private void store(Program.Store store) {
        Column column = store.column();
        int bytes = lanes * column.width();
        if (bytes >= VectorApi.MIN_BYTES) {
            pushCells(store);
            loop.pushData();
            loop.pushOffset(column);
            api.store(column.cell());
            return;
        }
        // The smallest vector would overwrite the rows that follow.
        loop.pushData();
        loop.pushOffset(column);
        code.loadConstant(bytes);
        pushCells(store);
        api.firstInt(column.cell());
        code.i2l();
        code.invokestatic(
                LoopClass.RAW, "setBits", MethodTypeDesc.of(CD_void, LoopClass.SEGMENT, CD_long, CD_int, CD_long));
    }

    private void pushCells(Program.Store store) {
        push(store.value());
        api.convert(store.value().kind(), store.column().cell());
    }

    private void pushOperands(Node node) {
        push(node.input(0));
        api.pushOperator(node.op().name());
        node.inputs().stream().skip(1).forEach(this::push);
    }

    private void pushMask(Node mask, TypeKind kind) {
        api.castMask(push(mask), kind);
    }

    /** Pushes a node's vector or mask, and returns the kind of its lanes. */
    private TypeKind push(Node node) {
        Held vector = held.containsKey(node) ? Objects.requireNonNull(held.get(node)) : broadcast(node);
        code.aload(vector.local);
        return vector.lanes;
    }

    // Emitted inside the loop: the JIT hoists it, and a vector that lives across the loop's head may be boxed.
    private Held broadcast(Node node) {
        TypeKind kind = node.kind().asLoadable();
        api.pushSpecies(kind);
        scalars.push(node);
        api.broadcast(kind);
        if (node.kind() == BOOLEAN) {
            api.pushOperator("EQ");
            api.pushSpecies(INT);
            code.iconst_1();
            api.broadcast(INT);
            api.compare(INT);
        }
        return keep(node, kind);
    }

    private Held keep(Node node, TypeKind kind) {
        Held vector = new Held(code.allocateLocal(TypeKind.REFERENCE), kind);
        code.astore(vector.local);
        held.put(node, vector);
        return vector;
    }
}
