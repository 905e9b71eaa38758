package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.Relation;

/** A relation as a snapshot describes it, with the number of its edges. */
public record StoredRelation(Relation relation, int edges) {
    static StoredRelation read(BlockReader in, int entities) {
        String name = in.readName();
        return new StoredRelation(in.readFlag() ? Relation.hierarchy(name) : Relation.of(name), in.readCount(entities));
    }

    void write(BlockWriter out) {
        out.writeString(relation.name());
        out.writeByte(relation.isHierarchy() ? 1 : 0);
        out.writeInt(edges);
    }
}
