package dev.colonnade.core.spi;

/** A {@code forEach} body that can walk a run of rows itself, so that no handle has to become an object. */
public interface RunVisitor {
    void visit(Visit run, Object context);
}
