package dev.colonnade.core.attachment;

import dev.colonnade.core.World;
import java.util.Objects;
import java.util.function.Consumer;

/** A command that asks for a world state. Unlike a lambda, it can be sent to the other shards of a world. */
public record StateRequest(String machine, int variant, boolean forced) implements Consumer<World> {
    /** What the module of states attaches to a world. */
    public interface Handler {
        void handle(StateRequest request);
    }

    @Override
    public void accept(World world) {
        Objects.requireNonNull(WorldAttachments.find(world, Handler.class)).handle(this);
    }
}
