package dev.colonnade.scheduler.graph;

/**
 * What a node computes. Arithmetic has Java's meaning for the node's kind. No operation throws: where Java would, the
 * result is arbitrary and the row exits to the lambda. So any node may be computed for any row, even a padding row.
 */
public enum Op {
    CONSTANT,
    /** A value from outside the rows. The detail is its {@link Source}. */
    SOURCE,
    /** The row's cell of a {@link Column}, sign-extended. */
    LOAD,
    /** Writes the input's low bytes to the row's cell of a {@link Column}. */
    STORE,

    ADD,
    SUB,
    MUL,
    /** A whole divisor is never zero. */
    DIV,
    REM,
    NEG,
    AND,
    OR,
    XOR,
    SHL,
    SHR,
    USHR,
    /** Rotates left, by a distance that is the same for every row. */
    ROTATE,
    MIN,
    MAX,
    ABS,
    SQRT,
    FMA,
    /** A cast to the node's kind. */
    CONVERT,
    /** The same bits, as the node's kind. */
    REINTERPRET,
    /** Of references, their identity. */
    EQ,
    LT,
    LE,
    NOT,
    /** The second input where the first holds, and the third elsewhere. */
    SELECT,

    /** Where the first input holds, calls the pure static {@code Method} in the detail with the other inputs. */
    CALL,
    /** An object's {@code Field}. */
    FIELD,
    /** An array's or a list's element. */
    ELEMENT,
    /** An array's or a list's length, or -1 for null and for a list that {@link ObjectReads} does not know. */
    LENGTH,
    /** An enum constant's ordinal, or -1 for null. */
    ORDINAL,
    /** Whether the first input is an instance of the second. */
    INSTANCE_OF,
    CLASS_OF,
    /** An element of an array that rows also write, so that it is read in row order. */
    READ_IN_ORDER,
    /** Where the first input holds, writes to an array, at an index, a value. The detail is an {@link ArrayType}. */
    WRITE_IN_ORDER,

    /** The world's component type for a class or a field, or null if the system may not look it up. */
    COMPONENT,
    /** A field's place among its component's leaves. */
    LEAF,
    /** The handle of the entity in a slot. */
    HANDLE,
    /** The location of a handle's row, or a negative number if it is not alive. */
    ROW,
    /** For a component type, a handle and its row: the location of the value, or a negative number. */
    LOCATE,
    /** The same for a type, or its copy by slot, and a slot that is in use. */
    LOCATE_SLOT,

    /** For a component type, a leaf and a value's location: the cell, as an int, a long or a reference. */
    CELL,
    /** For a relation, a handle and its row: the handle of the edge's target, 0 for none, or -1 for an error. */
    TARGET,

    /** A value that a loop carries from pass to pass. The detail is its {@link Variable}. */
    CARRIED,
    /** The input, in a place of its own. The detail is its {@link Variable}. */
    COPY,
    /** A {@link Loop}. The inputs are its condition, and for each carried value: it, its first and its next value. */
    LOOP,
    /** A {@link Walk}, which gives its inputs. The detail is its {@link Loop}. */
    WALK,

    /** A value of the {@link Item} that a walk is at. */
    ITEM,

    /** The answer to a {@link Probe}. */
    PROBE,

    /** What a loop or a walk, the first input, leaves in a carried value, the second. */
    RESULT;

    public boolean isLoop() {
        return this == LOOP || this == WALK;
    }

    /** Returns whether this is a step of looking an entity up, which the world does for many rows at once. */
    public boolean isLookup() {
        return this == HANDLE || this == ROW || this == LOCATE || this == LOCATE_SLOT || this == CELL || this == TARGET;
    }

    /** Returns whether {@link Arithmetic} computes this from primitives. */
    public boolean isArithmetic() {
        return compareTo(ADD) >= 0 && compareTo(SELECT) <= 0;
    }
}
