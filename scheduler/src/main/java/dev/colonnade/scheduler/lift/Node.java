package dev.colonnade.scheduler.lift;

import java.lang.classfile.TypeKind;
import java.lang.constant.ConstantDesc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One primitive value of a row. The kind {@code BOOLEAN} is a mask; Java's own booleans are {@code INT}s. */
public final class Node implements Value {
    private final Shape shape;
    private final Site site;
    private final boolean varies;

    /** All that decides a node's value: nodes of equal shape are shared. */
    record Shape(Op op, TypeKind kind, List<Node> inputs, Object detail) {
        // Written out because lifting runs before the JIT has, and the generated methods are slow until then.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Shape shape
                    && op == shape.op
                    && kind == shape.kind
                    && inputs.equals(shape.inputs)
                    && detail.equals(shape.detail);
        }

        @Override
        public int hashCode() {
            return 31 * inputs.hashCode() + detail.hashCode();
        }
    }

    Node(Shape shape, Site site) {
        this.shape = shape;
        this.site = site;
        boolean anyVaries = shape.op == Op.LOAD;
        for (Node input : shape.inputs) {
            anyVaries |= input.varies;
        }
        this.varies = anyVaries;
    }

    public Op op() {
        return shape.op;
    }

    public TypeKind kind() {
        return shape.kind;
    }

    public List<Node> inputs() {
        return shape.inputs;
    }

    public Node input(int index) {
        return shape.inputs.get(index);
    }

    /** Returns whether the value can differ from row to row. */
    public boolean varies() {
        return varies;
    }

    /** Returns the value of a {@code CONSTANT}. */
    public ConstantDesc literal() {
        return (ConstantDesc) shape.detail;
    }

    /** Returns the index of a {@code UNIFORM} in {@link Uniforms#bits}. */
    public int slot() {
        return (Integer) shape.detail;
    }

    /** Returns the column of a {@code LOAD}. */
    public Column column() {
        return (Column) shape.detail;
    }

    /** Returns the method name of a {@code CALL}. */
    public String function() {
        return (String) shape.detail;
    }

    boolean isConstant() {
        return shape.op == Op.CONSTANT;
    }

    Number number() {
        return (Number) shape.detail;
    }

    Object detail() {
        return shape.detail;
    }

    Site site() {
        return site;
    }
}
