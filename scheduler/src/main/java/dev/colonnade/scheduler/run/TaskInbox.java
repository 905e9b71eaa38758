package dev.colonnade.scheduler.run;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Inbox;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** Two locked queues of tasks. A frame that finds them empty takes no lock. */
public final class TaskInbox implements Inbox {
    private record Task(Consumer<World> action, Runnable cancel) {}

    private final Deque<Task> tasks = new ArrayDeque<>();
    private final Deque<Task> tasksBetweenFrames = new ArrayDeque<>();
    private volatile int waiting;
    private volatile int waitingBetweenFrames;
    private boolean closed;

    TaskInbox() {}

    @Override
    public void post(Consumer<World> task) {
        add(tasks, new Task(Objects.requireNonNull(task, "task"), () -> {}));
    }

    @Override
    public <T> CompletableFuture<T> submit(Function<World, T> task) {
        return submit(tasks, task);
    }

    @Override
    public <T> CompletableFuture<T> submitBetweenFrames(Function<World, T> task) {
        return submit(tasksBetweenFrames, task);
    }

    private <T> CompletableFuture<T> submit(Deque<Task> queue, Function<World, T> task) {
        Objects.requireNonNull(task, "task");
        CompletableFuture<T> result = new CompletableFuture<>();
        add(
                queue,
                new Task(
                        world -> {
                            try {
                                result.complete(task.apply(world));
                            } catch (Throwable e) {
                                result.completeExceptionally(e);
                            }
                        },
                        () -> result.cancel(false)));
        return result;
    }

    /** Runs the tasks that have arrived so far. Those that they add wait for the next frame. */
    void drain(World world) {
        for (int left = waiting; left > 0; left--) {
            try {
                take(tasks).action().accept(world);
            } catch (Throwable e) {
                throw CallbackFailure.of("An inbox task", e);
            }
        }
    }

    boolean hasTasksBetweenFrames() {
        return waitingBetweenFrames > 0;
    }

    /** As {@link #drain}. These tasks keep their failures in their results. */
    void drainBetweenFrames(World world) {
        for (int left = waitingBetweenFrames; left > 0; left--) {
            take(tasksBetweenFrames).action().accept(world);
        }
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        while (waiting > 0) {
            take(tasks).cancel().run();
        }
        while (waitingBetweenFrames > 0) {
            take(tasksBetweenFrames).cancel().run();
        }
    }

    private synchronized void add(Deque<Task> queue, Task task) {
        if (closed) {
            throw FrameLoop.closed();
        }
        queue.add(task);
        recount();
    }

    /** Between frames a queue can empty under its drain, since a task may run a frame and any thread may close. */
    private synchronized Task take(Deque<Task> queue) {
        Task next = queue.isEmpty() ? new Task(_ -> {}, () -> {}) : queue.remove();
        recount();
        return next;
    }

    private void recount() {
        waiting = tasks.size();
        waitingBetweenFrames = tasksBetweenFrames.size();
    }
}
