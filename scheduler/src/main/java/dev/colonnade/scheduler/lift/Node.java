package dev.colonnade.scheduler.lift;

import java.lang.classfile.TypeKind;
import java.lang.constant.ConstantDesc;
import java.util.List;

/** One primitive value of a row. The kind {@code BOOLEAN} is a mask; Java's own booleans are {@code INT}s. */
public final class Node implements Value {
    private final Shape shape;
    private final Site site;
    private final boolean varies;

    /** All that decides a node's value: nodes of equal shape are shared. */
    record Shape(Op op, TypeKind kind, List<Node> inputs, Object detail) {}

    Node(Shape shape, Site site) {
        this.shape = shape;
        this.site = site;
        this.varies = shape.op == Op.LOAD || shape.inputs.stream().anyMatch(Node::varies);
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
