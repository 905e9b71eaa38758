package dev.colonnade.core.pass;

/** A system's body that walks each run of rows itself. A system with an order has runs of one row. */
public interface RunVisitor {
    void visit(EntityRun run, Object context);
}
