package dev.colonnade.scheduler;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.run.TaskInbox;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Takes tasks from any thread. They run at the start of the next frame, on the world's thread, in the order of arrival,
 * and change the world directly. A closed schedule refuses them. Never wait for one on the world's thread, since only a
 * frame runs them.
 */
public sealed interface Inbox permits TaskInbox {
    /** Adds a task. If it throws, that frame ends with the failure, and later tasks wait for the next. */
    void post(Consumer<World> task);

    /** Adds a task, and returns its result or failure. It is cancelled if the schedule closes first. */
    <T> CompletableFuture<T> submit(Function<World, T> task);

    /**
     * As {@link #submit}, but the task runs just before the next frame starts, and so ahead of the other tasks. It can do
     * all that the host can between frames, such as save, restore, rewind and report.
     */
    <T> CompletableFuture<T> submitBetweenFrames(Function<World, T> task);
}
