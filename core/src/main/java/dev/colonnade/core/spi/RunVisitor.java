package dev.colonnade.core.spi;

/** A system's body that walks each run of rows itself. A system with an order has runs of one row. */
public interface RunVisitor {
    void visit(Visit run, Object context);
}
