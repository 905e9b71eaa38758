package dev.colonnade.core.system;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.command.SystemCommands;
import java.util.List;

/** The moments of a frame at which a shard works with the others. Every shard comes to them in the same order. */
public interface Sharding {
    /** Comes before a system's group begins, whether or not the system is due. */
    void prepare(SystemState system);

    /** Comes before a run is kept, and throws if it must not be. */
    void committing(SystemState system);

    /** Says that a system has failed, so that this shard is no longer in step with the others. */
    void fail();

    /** Publishes a group's events. */
    void publish();

    /** Plays the commands, and returns their number. */
    int play(List<SystemCommands> buffers, List<ColonnadeException> failures);

    /** Returns every shard's message, in order of shard. */
    List<byte[]> gather(byte[] own);
}
