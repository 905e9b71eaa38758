package dev.colonnade.core.facade;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.World;
import dev.colonnade.core.snapshot.checkpoint.WorldImage;
import dev.colonnade.core.system.WorldInternals;

/** A checkpoint. */
public record CheckpointFacade(WorldImage image) implements Checkpoint {
    public static Checkpoint of(World world) {
        return new CheckpointFacade(WorldImage.of(SnapshotFacade.engine(world), WorldInternals.of(world)));
    }

    @Override
    public void capture() {
        image.capture();
    }

    @Override
    public void rewind() {
        image.rewind();
    }

    @Override
    public void close() {
        image.close();
    }
}
