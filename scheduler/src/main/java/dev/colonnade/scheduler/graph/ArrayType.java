package dev.colonnade.scheduler.graph;

/** The class of the array in an ordered access. It is compared by identity, so that no two accesses are shared. */
public final class ArrayType {
    public final Class<?> type;

    public ArrayType(Class<?> type) {
        this.type = type;
    }
}
