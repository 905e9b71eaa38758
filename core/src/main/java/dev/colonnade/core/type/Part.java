package dev.colonnade.core.type;

import java.util.List;

/** The tree that a value is built from: leaves, grouped by the records that hold them. */
public sealed interface Part {
    /** One leaf, by its position in the layout. */
    record Cell(int leaf) implements Part {}

    /** A record, with a part for each of its fields. */
    record Nested(String path, RecordHandles handles, List<Part> fields) implements Part {}
}
