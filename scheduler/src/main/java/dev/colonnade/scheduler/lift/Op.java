package dev.colonnade.scheduler.lift;

/** What a node computes. Arithmetic has Java's meaning for the node's kind. */
public enum Op {
    /** A literal. */
    CONSTANT,
    /** A value that is read once before each run. */
    UNIFORM,
    /** The row's cell of a column, sign-extended. */
    LOAD,
    ADD,
    SUB,
    MUL,
    DIV,
    REM,
    NEG,
    AND,
    OR,
    XOR,
    SHL,
    SHR,
    USHR,
    MIN,
    MAX,
    ABS,
    SQRT,
    FMA,
    /** A cast of the input to the node's kind. */
    CONVERT,
    /** A pure function of {@link Math} that has no vector form. */
    CALL,
    EQ,
    LT,
    LE,
    /** The opposite of a mask. */
    NOT,
    /** The second input where the first holds, and the third elsewhere. */
    SELECT
}
