package dev.colonnade.core.storage;

import dev.colonnade.memory.Bits;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The table of the entities that have exactly one set of components, sparse ones aside. */
public final class Archetype extends Table {
    /** The way to another archetype. */
    public record Edge(Archetype target, ColumnMap columns) {}

    /** The position in the order of creation, or -1 once a restore or a rewind has dropped the archetype. */
    public int number;

    public final Bits signature;
    private final EntityTable entities;

    /** By type id: the edge that adds the type or, if this archetype has it, removes it. */
    @Nullable
    IntObjectHashMap<Edge> edges;

    /** The edge that was taken last, and its type's id. The next change is usually the same one. */
    @Nullable
    Edge lastEdge;

    int lastToggled;

    Archetype(int number, Bits signature, RowFormat format, ChunkStore store, EntityTable entities) {
        super(store, format);
        this.number = number;
        this.signature = signature;
        this.entities = entities;
    }

    /** Moves a row to the reserved next row of another archetype. */
    public void moveRow(Chunk chunk, int row, Edge edge) {
        Chunk sink = edge.target().nextRow();
        entities.locate(edge.columns().copyRow(chunk, row, sink, sink.size), sink.location(sink.size));
        edge.target().append(sink);
        removeRow(chunk, row);
    }

    /** Brings a new entity alive in the reserved row after a chunk's last, and returns its handle. */
    public long spawn(Chunk next) {
        long handle = entities.claimAt(next.location(next.size));
        next.setEntityIndex(next.size, (int) handle);
        append(next);
        return handle;
    }

    @Override
    void locate(int entityIndex, int location) {
        entities.locate(entityIndex, location);
    }
}
