package dev.colonnade.scheduler.kernel;

import static dev.colonnade.core.type.HiddenClass.describe;
import static dev.colonnade.core.type.HiddenClass.signature;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.colonnade.scheduler.graph.ArrayType;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.ObjectReads;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Walk;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Emits a stage as a loop of plain bytecode over scratch columns. Its arithmetic has no branches, so no row is
 * mispredicted, and the first row to take a rare way does not make the JIT throw the loop away.
 */
final class ScalarEmitter {
    private static final ClassDesc MATH = describe(Math.class);
    private static final ClassDesc OBJECT_READS = describe(ObjectReads.class);

    /** The counter, which starts as the first row. */
    private static final int ROW = StageClass.FROM;

    private final StageClass stage;
    private final CodeBuilder code;
    private final Map<Node, Integer> locals = new HashMap<>();

    /** The nodes that have a column, but whose value for each item no later stage reads. */
    private final Set<Node> unshared;

    private ScalarEmitter(StageClass stage, Set<Node> unshared) {
        this.stage = stage;
        this.unshared = unshared;
        this.code = stage.code;
    }

    /** Returns the stage, and lists the uniform nodes that it reads. */
    static Stage emit(Step.Run run, Places places, List<Node> uniforms) {
        return StageClass.define(
                "Scalar", run, places, uniforms, stage -> new ScalarEmitter(stage, run.unshared).loop(run));
    }

    private void loop(Step.Run run) {
        Map<Node, Integer> outer = new LinkedHashMap<>();
        for (Node node : run.imports) {
            outer.put(node, stage.outerColumn(node));
        }
        for (var each : run.folded) {
            outer.put(each.node(), stage.outerColumn(each.node()));
        }
        stage.pushField("owners", CD_int.arrayType());
        int owners = stage.keep(TypeKind.REFERENCE);
        Label done = code.newLabel();
        Label next = code.newBoundLabel();
        code.iload(ROW).iload(StageClass.TO).if_icmpge(done);
        int owner = outer.isEmpty() ? 0 : owner(owners);
        outer.forEach((node, column) -> {
            code.aload(column).iload(owner).arrayLoad(node.kind().asLoadable());
            keep(node, node.kind().asLoadable());
        });
        for (Node node : run.nodes) {
            if (node.op() == Op.WRITE_IN_ORDER) {
                write(node);
            } else if (node.op() != Op.CARRIED) {
                compute(node);
                keep(node, (node.op() == Op.STORE ? node.input(0) : node).kind().asLoadable());
            }
        }
        for (Walk.Carried each : run.folded) {
            code.aload(Objects.requireNonNull(outer.get(each.node()))).iload(owner);
            push(each.next());
            code.arrayStore(each.node().kind().asLoadable());
        }
        code.iinc(ROW, 1).goto_(next).labelBinding(done).return_();
    }

    private int owner(int owners) {
        code.aload(owners).iload(ROW).iaload();
        return stage.keep(TypeKind.INT);
    }

    /** Takes a node's value. */
    private void keep(Node node, TypeKind kind) {
        int local = stage.keep(kind);
        locals.put(node, local);
        if (stage.hasColumn(node) && !unshared.contains(node)) {
            stage.pushColumn(node);
            code.iload(ROW).loadLocal(kind, local).arrayStore(kind);
        }
    }

    private void push(Node node) {
        Integer local = locals.get(node);
        if (local != null) {
            code.loadLocal(node.kind(), local);
        } else if (node.varies()) {
            stage.pushColumn(node);
            code.iload(ROW).arrayLoad(node.kind().asLoadable());
        } else {
            stage.pushUniform(node);
        }
    }

    private void compute(Node node) {
        TypeKind kind = node.kind();
        TypeKind from = node.inputs().getLast().kind();
        switch (node.op()) {
            case SELECT -> select(node);
            case EQ, LT, LE -> compare(node, from);
            case CALL -> call(node);
            case FIELD -> field(node);
            case SQRT -> {
                push(node.input(0));
                code.conversion(kind, TypeKind.DOUBLE)
                        .invokestatic(MATH, "sqrt", signature(double.class, double.class));
                code.conversion(TypeKind.DOUBLE, kind);
            }
            case MIN, MAX, ABS, FMA -> invoke(MATH, node.op().name().toLowerCase(Locale.ROOT), node);
            case ROTATE -> invoke(kind == TypeKind.INT ? CD_Integer : CD_Long, "rotateLeft", node);
            case ELEMENT, READ_IN_ORDER ->
                invoke(OBJECT_READS, kind.name().toLowerCase(Locale.ROOT).concat("At"), node);
            case LENGTH -> invoke(OBJECT_READS, "length", node);
            case ORDINAL -> invoke(OBJECT_READS, "ordinal", node);
            case INSTANCE_OF -> invoke(OBJECT_READS, "isInstance", node);
            case CLASS_OF -> invoke(OBJECT_READS, "classOf", node);
            default -> {
                for (Node input : node.inputs()) {
                    push(input);
                }
                operate(node.op(), from, kind);
            }
        }
    }

    private void operate(Op op, TypeKind from, TypeKind to) {
        switch (op) {
            case COPY, STORE -> {}
            case CONVERT -> code.conversion(from, to);
            case REINTERPRET -> {
                stage.toBits(from);
                stage.fromBits(to);
            }
            case NOT -> code.iconst_1().ixor();
            default -> {
                String letter = to.asLoadable().name().substring(0, 1);
                code.with(OperatorInstruction.of(Opcode.valueOf(letter.concat(op.name()))));
            }
        }
    }

    /** Computes {@code ((then ^ otherwise) & -mask) ^ otherwise} on the bits. */
    private void select(Node node) {
        TypeKind kind = node.kind();
        if (kind == TypeKind.REFERENCE) {
            invoke(OBJECT_READS, "select", node);
            return;
        }
        TypeKind bits = kind.slotSize() == 2 ? TypeKind.LONG : TypeKind.INT;
        for (Node input : List.of(node.input(2), node.input(2), node.input(1))) {
            push(input);
            stage.toBits(kind);
        }
        operate(Op.XOR, bits, bits);
        push(node.input(0));
        code.ineg().conversion(TypeKind.INT, bits);
        operate(Op.AND, bits, bits);
        operate(Op.XOR, bits, bits);
        stage.fromBits(kind);
    }

    private void compare(Node node, TypeKind kind) {
        if (kind == TypeKind.REFERENCE) {
            invoke(OBJECT_READS, "areSame", node);
            return;
        }
        if (kind == TypeKind.INT) {
            // The sign of a difference of longs, which cannot overflow.
            push(node.input(0));
            if (node.op() == Op.EQ) {
                push(node.input(1));
                code.ixor().i2l().loadConstant(0xFFFF_FFFFL).land().lconst_1();
            } else {
                code.i2l();
                push(node.input(1));
                code.i2l();
            }
            code.lsub().loadConstant(63).lushr().l2i();
            return;
        }
        node.inputs().forEach(this::push);
        // These give -1, 0 or 1, and 1 for NaN.
        code.with(OperatorInstruction.of(
                kind == TypeKind.LONG ? Opcode.LCMP : kind == TypeKind.FLOAT ? Opcode.FCMPG : Opcode.DCMPG));
        switch (node.op()) {
            case EQ -> code.iconst_1().iand().iconst_1().ixor();
            case LT -> code.loadConstant(31).iushr();
            default -> code.iconst_1().isub().loadConstant(31).iushr();
        }
    }

    private void call(Node node) {
        Method function = (Method) node.detail();
        Label skip = code.newLabel();
        push(node.input(0));
        code.ifeq(skip);
        node.inputs().subList(1, node.inputs().size()).forEach(this::push);
        code.invokestatic(
                describe(function.getDeclaringClass()),
                function.getName(),
                signature(function.getReturnType(), function.getParameterTypes()));
        orZero(skip, node.kind());
    }

    private void field(Node node) {
        Field field = (Field) node.detail();
        MethodHandle getter;
        try {
            getter = MethodHandles.lookup().unreflectGetter(field);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        Label skip = code.newLabel();
        push(node.input(0));
        stage.hidden.load(code, field.getDeclaringClass(), Class.class);
        code.invokestatic(OBJECT_READS, "isInstance", signature(boolean.class, Object.class, Object.class));
        code.ifeq(skip);
        stage.hidden.call(code, getter.asType(getter.type().erase()), () -> push(node.input(0)));
        orZero(skip, node.kind());
    }

    /** Ends one arm of a choice, and starts the other, which gives nothing. */
    private void orZero(Label otherArm, TypeKind kind) {
        Label end = code.newLabel();
        code.goto_(end).labelBinding(otherArm);
        if (kind == TypeKind.REFERENCE) {
            code.aconst_null();
        } else {
            code.iconst_0().conversion(TypeKind.INT, kind);
        }
        code.labelBinding(end);
    }

    private void write(Node node) {
        Class<?> array = ((ArrayType) node.detail()).type;
        Label skip = code.newLabel();
        push(node.input(0));
        code.ifeq(skip);
        push(node.input(1));
        code.checkcast(describe(array));
        push(node.input(2));
        push(node.input(3));
        code.arrayStore(TypeKind.from(array.getComponentType())).labelBinding(skip);
    }

    private void invoke(ClassDesc owner, String name, Node node) {
        List<ClassDesc> parameters = new ArrayList<>();
        for (Node input : node.inputs()) {
            push(input);
            parameters.add(input.kind().upperBound());
        }
        code.invokestatic(owner, name, MethodTypeDesc.of(node.kind().upperBound(), parameters));
    }
}
