package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.scheduler.Phase;
import java.util.List;

/** Watches a schedule's frames, on the world's thread. */
public interface FrameObserver {
    default void frameStarting() {}

    default void playbackStarting() {}

    default void playbackEnded(Phase phase, int commands) {}

    /** Comes when the world is between frames again, before the frame's failures are thrown. */
    default void frameEnded(List<ColonnadeException> failures) {}

    /** Comes from whichever thread closes the schedule. */
    default void closed() {}
}
