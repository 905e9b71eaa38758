package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.Entity;
import dev.colonnade.core.snapshot.format.BlockWriter;
import dev.colonnade.core.spi.Section;

/** What another module writes its section to. */
record SectionOutput(BlockWriter out, SavedEntities scope, boolean withEntities) implements Section.Output {
    @Override
    public boolean isWholeWorld() {
        return scope.isWholeWorld;
    }

    @Override
    public boolean includes(Entity entity) {
        return withEntities && scope.includes(entity.toLong());
    }

    @Override
    public void writeEntity(Entity entity) {
        out.writeInt(scope.storedSlot(entity.index()));
    }

    @Override
    public void writeByte(int value) {
        out.writeByte(value);
    }

    @Override
    public void writeInt(int value) {
        out.writeInt(value);
    }

    @Override
    public void writeLong(long value) {
        out.writeLong(value);
    }

    @Override
    public void writeString(String value) {
        out.writeString(value);
    }
}
