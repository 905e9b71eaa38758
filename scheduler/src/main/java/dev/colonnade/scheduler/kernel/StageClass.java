package dev.colonnade.scheduler.kernel;

import static dev.colonnade.core.type.HiddenClass.describe;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.colonnade.core.type.HiddenClass;
import dev.colonnade.scheduler.graph.Arithmetic;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.kernel.Strip.Scratch;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** What generated scalar and vector stages share: the class, and the locals for scratch columns and uniform values. */
final class StageClass {
    // The parameters of run, as locals.
    static final int FROM = 2;
    static final int TO = 3;
    private static final int STRIP = 1;

    private static final ClassDesc STRIP_TYPE = describe(Strip.class);

    final CodeBuilder code;
    final HiddenClass hidden;

    private final Places places;
    private final Map<Node, Integer> columns = new HashMap<>();
    private final Map<Node, Integer> uniforms = new HashMap<>();

    /** Emits the reads of all that the stage needs from its strip, and lists the uniform nodes among that. */
    private StageClass(CodeBuilder code, HiddenClass hidden, Step.Run run, Places places, List<Node> numbered) {
        this.code = code;
        this.hidden = hidden;
        this.places = places;
        numbered.clear();
        for (Node node : run.nodes) {
            for (Node input : node.inputs()) {
                bind(input, numbered);
            }
            bindColumn(node);
        }
        for (Node read : run.reads) {
            bind(read, numbered);
        }
        for (Node load : run.copies) {
            bindColumn(load);
        }
    }

    static Stage define(String purpose, Step.Run run, Places places, List<Node> uniforms, Consumer<StageClass> body) {
        HiddenClass hidden = new HiddenClass();
        MethodTypeDesc signature = MethodTypeDesc.of(CD_void, STRIP_TYPE, CD_int, CD_int);
        return hidden.instantiate(
                MethodHandles.lookup(),
                Stage.class,
                purpose,
                type -> type.withMethodBody(
                        "run", signature, 0, code -> body.accept(new StageClass(code, hidden, run, places, uniforms))));
    }

    /** Returns a kind as it appears in class names, such as {@code Float}. */
    static String capitalised(TypeKind kind) {
        return kind.name().substring(0, 1).concat(kind.name().substring(1).toLowerCase(Locale.ROOT));
    }

    boolean hasColumn(Node node) {
        return columns.containsKey(node);
    }

    void pushColumn(Node node) {
        code.aload(Objects.requireNonNull(columns.get(node)));
    }

    /** In a strip of items, returns a new local with a node's column in the strip of their rows. */
    int outerColumn(Node node) {
        pushField("outer", STRIP_TYPE);
        return keepColumn(node);
    }

    void pushUniform(Node node) {
        if (isLiteral(node)) {
            code.loadConstant((ConstantDesc) Arithmetic.box(node.kind(), node.bits()));
        } else {
            code.loadLocal(node.kind(), Objects.requireNonNull(uniforms.get(node)));
        }
    }

    void pushField(String name, ClassDesc type) {
        code.aload(STRIP).getfield(STRIP_TYPE, name, type);
    }

    /** Takes an int or a long, and leaves the same bits as a kind. */
    void fromBits(TypeKind kind) {
        if (kind == TypeKind.FLOAT) {
            code.invokestatic(CD_Float, "intBitsToFloat", MethodTypeDesc.of(CD_float, CD_int));
        } else if (kind == TypeKind.DOUBLE) {
            code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
        }
    }

    /** Takes a number of a kind, and leaves its bits as an int or a long. */
    void toBits(TypeKind kind) {
        if (kind == TypeKind.FLOAT) {
            code.invokestatic(CD_Float, "floatToRawIntBits", MethodTypeDesc.of(CD_int, CD_float));
        } else if (kind == TypeKind.DOUBLE) {
            code.invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
        }
    }

    /** Moves the top of the stack to a new local, and returns that. */
    int keep(TypeKind kind) {
        int local = code.allocateLocal(kind);
        code.storeLocal(kind, local);
        return local;
    }

    private static boolean isLiteral(Node node) {
        return node.isConstant() && node.kind() != TypeKind.REFERENCE;
    }

    private void bind(Node node, List<Node> numbered) {
        if (node.varies()) {
            bindColumn(node);
        } else if (!isLiteral(node) && !uniforms.containsKey(node)) {
            bindUniform(node, numbered.size());
            numbered.add(node);
        }
    }

    private void bindColumn(Node node) {
        if (places.hasColumn(node) && !columns.containsKey(node)) {
            code.aload(STRIP);
            columns.put(node, keepColumn(node));
        }
    }

    /** Takes a strip. */
    private int keepColumn(Node node) {
        Scratch column = places.column(node);
        String field = column.kind().name().toLowerCase(Locale.ROOT).concat("s");
        code.getfield(STRIP_TYPE, field, column.kind().upperBound().arrayType(2));
        code.loadConstant(column.index()).aaload();
        return keep(TypeKind.REFERENCE);
    }

    private void bindUniform(Node node, int number) {
        TypeKind kind = node.kind();
        boolean isObject = kind == TypeKind.REFERENCE;
        pushField(isObject ? "objects" : "bits", (isObject ? CD_Object : CD_long).arrayType());
        pushField("base", CD_int);
        code.loadConstant(number).iadd().arrayLoad(isObject ? kind : TypeKind.LONG);
        if (!isObject && kind.slotSize() == 1) {
            code.l2i();
        }
        fromBits(kind);
        uniforms.put(node, keep(kind));
    }
}
