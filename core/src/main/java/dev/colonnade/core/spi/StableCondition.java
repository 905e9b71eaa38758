package dev.colonnade.core.spi;

import dev.colonnade.core.World;
import java.util.function.Predicate;

/** A condition whose answer no worker system can change, so that its system may share a group with earlier ones. */
public interface StableCondition extends Predicate<World> {}
