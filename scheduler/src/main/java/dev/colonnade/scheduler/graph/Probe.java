package dev.colonnade.scheduler.graph;

/** A question about the library's own objects, which is asked once per run. Each names its inputs. */
public enum Probe {
    /** A grid and a number of axes: its sorted cells, or null if it has other axes or only a cursor can search it. */
    SORTED_CELLS,

    /** Sorted cells and a field: where the field is in an entry, or -1. */
    ENTRY_OFFSET,

    /** An enum field: the class of its constants. */
    ENUM_CLASS
}
