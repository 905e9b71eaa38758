package dev.colonnade.scheduler.run;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Inbox;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** A locked queue of tasks. A frame that finds it empty takes no lock. */
public final class TaskInbox implements Inbox {
    private record Task(Consumer<World> action, Runnable cancel) {}

    private final Deque<Task> tasks = new ArrayDeque<>();
    private volatile int waiting;
    private boolean closed;

    TaskInbox() {}

    @Override
    public void post(Consumer<World> task) {
        add(new Task(Objects.requireNonNull(task, "task"), () -> {}));
    }

    @Override
    public <T> CompletableFuture<T> submit(Function<World, T> task) {
        Objects.requireNonNull(task, "task");
        CompletableFuture<T> result = new CompletableFuture<>();
        add(new Task(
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
                take().action().accept(world);
            } catch (Throwable e) {
                throw CallbackFailure.of("An inbox task", e);
            }
        }
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        while (waiting > 0) {
            take().cancel().run();
        }
    }

    private synchronized void add(Task task) {
        if (closed) {
            throw FrameLoop.closed();
        }
        tasks.add(task);
        waiting = tasks.size();
    }

    private synchronized Task take() {
        waiting = tasks.size() - 1;
        return tasks.remove();
    }
}
