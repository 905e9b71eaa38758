package dev.colonnade.core.snapshot.checkpoint;

import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.spi.Image;
import dev.colonnade.memory.SlabPool;

/** A copy of one relation's edges. */
record EdgesImage(EdgeTable edges, EdgeTable copy) implements Image {
    EdgesImage(EdgeTable edges, SlabPool pool) {
        this(edges, new EdgeTable(edges.relation, pool));
    }

    @Override
    public void prepareCapture() {
        copy.reserveLike(edges);
    }

    @Override
    public void capture() {
        copy.copyFrom(edges);
    }

    @Override
    public void prepareRewind() {
        edges.reserveLike(copy);
    }

    @Override
    public void rewind() {
        edges.copyFrom(copy);
    }

    @Override
    public void release() {
        copy.release();
        copy.edits().release();
    }
}
