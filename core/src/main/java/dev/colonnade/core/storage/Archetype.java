package dev.colonnade.core.storage;

import dev.colonnade.memory.Bits;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table of the entities that have exactly one set of components, sparse ones aside. */
public final class Archetype extends Table {
    /** The way to another archetype. */
    public record Edge(Archetype target, ColumnMap columns) {}

    /** Adds some types to an entity, or removes them. */
    public record Change(Bits types, boolean adds) {
        public boolean alters(Bits signature) {
            return adds ? !signature.containsAll(types) : signature.intersects(types);
        }

        // A record's own methods take long to link, which would slow a program's start.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Change change && change.adds == adds && change.types.equals(types);
        }

        @Override
        public int hashCode() {
            return 2 * types.hashCode() + (adds ? 1 : 0);
        }
    }

    /** The position in the order of creation, or -1 once a restore or a rewind has dropped the archetype. */
    public int number;

    public final Bits signature;
    private final EntityTable entities;

    /** The edges that have been taken. One that changes nothing leads back here. */
    @Nullable
    Map<Change, Edge> edges;

    /** The edge that was taken last, and its change. The next change is usually the same one. */
    @Nullable
    Edge lastEdge;

    @Nullable
    Change lastChange;

    Archetype(int number, Bits signature, RowFormat format, ChunkStore store, EntityTable entities) {
        super(store, format);
        this.number = number;
        this.signature = signature;
        this.entities = entities;
    }

    /** Moves a row to the end of another archetype and returns its location, or throws and moves nothing. */
    public int moveRow(Chunk chunk, int row, Edge edge) {
        Chunk sink = edge.target().nextRow();
        int location = sink.location(sink.size);
        entities.locate(edge.columns().copyRow(chunk, row, sink, sink.size), location);
        edge.target().extend(sink, 1);
        removeRow(chunk, row);
        return location;
    }

    /**
     * Brings an entity alive in the reserved row after a chunk's last, and returns its handle: the claimed one, or for 0
     * a new one. The caller fills the row, its slot included.
     */
    public long spawn(Chunk next, long claimed) {
        int location = next.location(next.size);
        extend(next, 1);
        if (claimed == 0) {
            return entities.claimAt(location);
        }
        entities.locate((int) claimed, location);
        return claimed;
    }

    @Override
    void locate(int entityIndex, int location) {
        entities.locate(entityIndex, location);
    }
}
