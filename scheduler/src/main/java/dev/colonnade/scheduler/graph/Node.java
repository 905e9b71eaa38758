package dev.colonnade.scheduler.graph;

import java.lang.classfile.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value of a row. The kind {@code BOOLEAN} is a mask; Java's own booleans are {@code INT}s. */
public final class Node {
    /** The detail of the constant {@code null}. */
    static final Object NULL = new Object();

    private final int id;
    private final Shape shape;
    private final boolean varies;
    private final boolean ordered;
    private final @Nullable Loop scope;

    /** For a whole number, the least and the greatest value that it can have. */
    long low;

    long high;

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

    Node(int id, Shape shape) {
        this.id = id;
        this.shape = shape;
        Op op = shape.op;
        boolean anyOrdered = op == Op.READ_IN_ORDER || op == Op.WRITE_IN_ORDER;
        boolean anyVaries = anyOrdered || op == Op.LOAD || op == Op.STORE;
        Loop innermost = null;
        for (Node input : shape.inputs) {
            anyVaries |= input.varies;
            anyOrdered |= input.ordered;
            if (input.scope != null && (innermost == null || input.scope.depth > innermost.depth)) {
                innermost = input.scope;
            }
        }
        if (shape.detail instanceof Variable variable) {
            anyVaries = variable.varies;
            innermost = variable.scope;
        } else if (shape.detail instanceof Loop loop) {
            anyVaries = op == Op.RESULT ? input(1).varies : anyVaries || op == Op.WALK;
            innermost = loop.outer;
        } else if (op == Op.ITEM) {
            anyVaries = true;
            innermost = ((Item) shape.detail).loop();
        }
        this.varies = anyVaries;
        this.ordered = anyOrdered;
        this.scope = innermost;
        Bounds.set(this);
    }

    /** Returns a number that is unique in the graph, and greater than those of the inputs. */
    public int id() {
        return id;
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

    /** Returns what the operation needs besides its inputs. {@link Op} says what that is. */
    public Object detail() {
        return shape.detail;
    }

    /** Returns whether the value can differ from row to row. If not, it is called uniform. */
    public boolean varies() {
        return varies;
    }

    /** Returns whether the value can depend on what earlier rows wrote to an array. */
    public boolean isOrdered() {
        return ordered;
    }

    /** Returns the innermost loop in each of whose passes the node must be computed. */
    public @Nullable Loop scope() {
        return scope;
    }

    public boolean isConstant() {
        return shape.op == Op.CONSTANT;
    }

    public boolean isWhole() {
        return shape.kind == TypeKind.INT || shape.kind == TypeKind.LONG;
    }

    /** Returns a primitive constant, in the form that {@link Arithmetic} uses. */
    public long bits() {
        return (Long) shape.detail;
    }

    /** Returns a constant reference. */
    public @Nullable Object object() {
        return shape.detail == NULL ? null : shape.detail;
    }

    /** Returns the column of a {@code LOAD} or a {@code STORE}. */
    public Column column() {
        return (Column) shape.detail;
    }

    public long low() {
        return low;
    }

    public long high() {
        return high;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id;
    }
}
