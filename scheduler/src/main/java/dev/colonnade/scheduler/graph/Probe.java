package dev.colonnade.scheduler.graph;

/** A question about the library's own objects, which is asked once per run. Each names its inputs. */
public enum Probe {
    /** A grid and a number of axes: its sorted cells, or null if it has other axes or only a cursor can search it. */
    SORTED_CELLS,

    /** Sorted cells and a field: where the field is in an entry, or -1. */
    ENTRY_OFFSET,

    /** An enum field: the class of its constants. */
    ENUM_CLASS,

    /** A link or a relation, and 1 to go backwards: its lists, or null if its name clashes with another's. */
    LISTS,

    /** A link, and a class or null: its records, or null if it carries none, or those of another class. */
    RECORDS,

    /** A component type and some lists: the type, or its copy by slot if that is quicker to read over them. */
    BY_SLOT,

    /** What {@link #BY_SLOT} gave, and a leaf: the same, once that leaf can be read from it. */
    WITH_LEAF
}
