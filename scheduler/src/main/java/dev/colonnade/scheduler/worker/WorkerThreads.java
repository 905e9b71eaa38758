package dev.colonnade.scheduler.worker;

import dev.colonnade.core.CoreError;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Threads that help the calling one through a job. Between jobs they spin briefly, then park. */
public final class WorkerThreads {
    public static final int MAX_THREADS = 1024;

    /** Some tens of microseconds: long enough to bridge the gap between two groups of one frame. */
    private static final int SPINS = 2048;

    private static final Job NO_JOB = (_, _) -> {};

    private final Thread[] threads;

    /**
     * The job's task count in the high half and its next task in the low. A claim is one compare-and-set, and the job
     * cannot end while a claimed task is unfinished, so whoever wins a claim reads the right {@link #job}.
     */
    private final AtomicLong ticket = new AtomicLong();

    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicInteger parked = new AtomicInteger();
    private final AtomicReference<@Nullable Thread> caller = new AtomicReference<>();
    private volatile Job job = NO_JOB;
    private volatile @Nullable Error escaped;
    private volatile boolean callerParked;
    private volatile boolean closed;

    public WorkerThreads(int size, ThreadFactory factory) {
        checkSize(size);
        threads = new Thread[size - 1];
        for (int i = 0; i < threads.length; i++) {
            int worker = i + 1;
            threads[i] =
                    Objects.requireNonNull(factory.newThread(() -> serve(worker)), "The thread factory made no thread");
        }
        try {
            for (Thread thread : threads) {
                thread.start();
            }
        } catch (RuntimeException | Error e) {
            stop();
            awaitStop();
            throw e;
        }
    }

    public static ThreadFactory daemons() {
        return Thread.ofPlatform().daemon().name("colonnade-worker-", 1).factory();
    }

    public static void checkSize(int size) {
        if (size < 1 || size > MAX_THREADS) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The thread count is " + size + ".", "Give 1 to " + MAX_THREADS + ".");
        }
    }

    /** Returns the number of workers, the calling thread included. */
    public int size() {
        return threads.length + 1;
    }

    /** Runs every task on the calling thread. */
    public static void runAlone(Job tasks, int count) {
        for (int task = 0; task < count; task++) {
            tasks.run(0, task);
        }
    }

    /** Runs every task and returns when all have ended, even if interrupted. */
    public void run(Job tasks, int count) {
        if (!caller.compareAndSet(null, Thread.currentThread())) {
            runAlone(tasks, count);
            return;
        }
        job = tasks;
        unfinished.set(count);
        ticket.set((long) count << 32);
        for (int i = 0; parked.get() > 0 && i < Math.min(threads.length, count - 1); i++) {
            LockSupport.unpark(threads[i]);
        }
        work(0);
        awaitHelpers();
        job = NO_JOB;
        Error error = escaped;
        escaped = null;
        caller.set(null);
        if (error != null) {
            throw error;
        }
    }

    /** Tells the threads to end. Later jobs run on their calling thread. */
    public void stop() {
        closed = true;
        for (Thread thread : threads) {
            LockSupport.unpark(thread);
        }
    }

    void awaitStop() {
        try {
            for (Thread thread : threads) {
                if (!thread.equals(Thread.currentThread())) {
                    thread.join();
                }
            }
        } catch (InterruptedException _) {
            // The threads end by themselves; only the wait is given up.
            Thread.currentThread().interrupt();
        }
    }

    private void serve(int worker) {
        int idle = 0;
        while (!closed) {
            if (hasTask(ticket.get())) {
                work(worker);
                idle = 0;
            } else if (idle++ < SPINS) {
                Thread.onSpinWait();
            } else {
                park();
                idle = 0;
            }
        }
    }

    private void park() {
        // A system may have set the flag, and parking would then return at once.
        var _ = Thread.interrupted();
        parked.incrementAndGet();
        if (!hasTask(ticket.get()) && !closed) {
            LockSupport.park(this);
        }
        parked.decrementAndGet();
    }

    private void work(int worker) {
        int finished = 0;
        for (long seen = ticket.get(); hasTask(seen); seen = ticket.get()) {
            if (ticket.compareAndSet(seen, seen + 1)) {
                runTask(worker, (int) seen);
                finished++;
            }
        }
        if (finished > 0 && unfinished.addAndGet(-finished) == 0 && callerParked) {
            LockSupport.unpark(caller.get());
        }
    }

    /** Even a job that catches everything can run out of heap or stack, and its caller must not wait for ever. */
    private void runTask(int worker, int task) {
        try {
            job.run(worker, task);
        } catch (Error e) {
            escaped = e;
        }
    }

    private void awaitHelpers() {
        for (int spins = 0; spins < SPINS && unfinished.get() > 0; spins++) {
            Thread.onSpinWait();
        }
        boolean interrupted = false;
        callerParked = true;
        while (unfinished.get() > 0) {
            interrupted |= Thread.interrupted();
            LockSupport.park(this);
        }
        callerParked = false;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean hasTask(long ticket) {
        return (int) ticket < (int) (ticket >>> 32);
    }
}
