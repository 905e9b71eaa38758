package dev.colonnade.scheduler.spi;

import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import java.util.function.Consumer;

/** What every schedule also offers to a sibling module. */
public interface HasStepHooks {
    /** Calls back before each fixed step, as a frame hook. If it throws, the step stays owed. */
    Subscription beforeFixedStep(Consumer<World> hook);
}
