package dev.colonnade.core.snapshot.checkpoint;

import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.spi.Image;

/** A copy of the links of one kind. */
record LinksImage(LinkTable links, LinkTable copy) implements Image {
    LinksImage(LinkTable links) {
        this(links, links.newEmpty());
    }

    @Override
    public void prepareCapture() {
        copy.reserveLike(links);
    }

    @Override
    public void capture() {
        copy.copyFrom(links);
    }

    @Override
    public void prepareRewind() {
        links.reserveLike(copy);
    }

    @Override
    public void rewind() {
        links.copyFrom(copy);
    }

    @Override
    public void release() {
        copy.release();
    }
}
