package dev.colonnade.scheduler.kernel;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.colonnade.scheduler.lift.Column;
import dev.colonnade.scheduler.lift.Node;
import dev.colonnade.scheduler.lift.Op;
import dev.colonnade.scheduler.lift.Program;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Emits nodes as plain bytecode, each into a local of its own. A mask is an int of 0 or 1. */
final class ScalarEmitter {
    private static final ClassDesc MATH = LoopClass.describe(Math.class);
    private static final ClassDesc LAYOUT = LoopClass.describe(ValueLayout.class);

    private final LoopClass loop;
    private final CodeBuilder code;
    private final Map<Node, Integer> locals = new HashMap<>();

    /** Starts by computing the nodes that are the same for every row. */
    ScalarEmitter(LoopClass loop, Program program) {
        this.loop = loop;
        this.code = loop.code();
        program.nodes().stream().filter(node -> !node.varies()).forEach(this::compute);
    }

    /** Returns a loop that does one row at a time and builds no record. */
    static RowLoop emit(Program program) {
        return LoopClass.define("ScalarLoop", loop -> {
            ScalarEmitter emitter = new ScalarEmitter(loop, program);
            loop.forRows(program, 1, 1, () -> {
                program.nodes().stream().filter(Node::varies).forEach(emitter::compute);
                program.stores().forEach(emitter::store);
            });
        });
    }

    void push(Node node) {
        if (node.op() == Op.CONSTANT) {
            code.loadConstant(node.literal());
        } else {
            code.loadLocal(node.kind(), Objects.requireNonNull(locals.get(node)));
        }
    }

    private void compute(Node node) {
        if (node.op() == Op.CONSTANT) {
            return;
        }
        if (node.op() == Op.SELECT) {
            push(node.input(0));
            Label otherwise = code.newLabel();
            code.ifeq(otherwise);
            push(node.input(1));
            Label end = skipTo(otherwise);
            push(node.input(2));
            code.labelBinding(end);
        } else {
            node.inputs().forEach(this::push);
            operate(node);
        }
        int local = code.allocateLocal(node.kind());
        code.storeLocal(node.kind(), local);
        locals.put(node, local);
    }

    private void operate(Node node) {
        TypeKind kind = node.kind();
        switch (node.op()) {
            case UNIFORM -> uniform(node);
            case LOAD -> {
                ClassDesc layout = pushCell(node.column());
                code.invokeinterface(
                        LoopClass.SEGMENT,
                        "get",
                        MethodTypeDesc.of(node.column().cell().upperBound(), layout, CD_long));
            }
            case CONVERT -> code.conversion(node.input(0).kind(), kind);
            case NOT -> code.iconst_1().ixor();
            case EQ, LT, LE -> compare(node.op(), node.input(0).kind());
            case MIN, MAX, ABS, SQRT, FMA -> callMath(node.op().name().toLowerCase(Locale.ROOT), node);
            case CALL -> callMath(node.function(), node);
            default ->
                code.with(OperatorInstruction.of(Opcode.valueOf(
                        kind.asLoadable().name().charAt(0) + node.op().name())));
        }
    }

    private void uniform(Node node) {
        loop.pushUniformBits(node.slot());
        if (node.kind() == TypeKind.FLOAT || node.kind() == TypeKind.DOUBLE) {
            code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
            code.conversion(TypeKind.DOUBLE, node.kind());
        } else {
            code.conversion(TypeKind.LONG, node.kind());
        }
    }

    private void compare(Op op, TypeKind kind) {
        switch (kind) {
            case LONG -> code.lcmp();
            case FLOAT -> code.fcmpg();
            case DOUBLE -> code.dcmpg();
            default -> {}
        }
        Opcode test = Opcode.valueOf((kind == TypeKind.INT ? "IF_ICMP" : "IF") + op);
        Label holds = code.newLabel();
        code.branch(test, holds).iconst_0();
        Label end = skipTo(holds);
        code.iconst_1().labelBinding(end);
    }

    /** Ends one arm of a choice and starts the other. Returns the label to bind after it. */
    private Label skipTo(Label otherArm) {
        Label end = code.newLabel();
        code.goto_(end).labelBinding(otherArm);
        return end;
    }

    private void callMath(String name, Node node) {
        List<ClassDesc> parameters =
                node.inputs().stream().map(input -> input.kind().upperBound()).toList();
        code.invokestatic(MATH, name, MethodTypeDesc.of(node.kind().upperBound(), parameters));
    }

    private void store(Program.Store store) {
        TypeKind cell = store.column().cell();
        ClassDesc layout = pushCell(store.column());
        push(store.value());
        code.conversion(store.value().kind(), cell);
        code.invokeinterface(LoopClass.SEGMENT, "set", MethodTypeDesc.of(CD_void, layout, CD_long, cell.upperBound()));
    }

    // Calls the segment directly, because the JIT always inlines that, but only so many calls of a helper.
    private ClassDesc pushCell(Column column) {
        ClassDesc layout = LAYOUT.nested("Of" + capitalised(column.cell()));
        loop.pushData();
        code.getstatic(LAYOUT, "JAVA_" + column.cell() + (column.width() > 1 ? "_UNALIGNED" : ""), layout);
        loop.pushOffset(column);
        return layout;
    }

    /** Returns a kind as it appears in class names, such as {@code Float}. */
    static String capitalised(TypeKind kind) {
        return kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
    }
}
