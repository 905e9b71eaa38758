package dev.colonnade.explorer.control;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.scheduler.Inbox;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs the server's jobs on the world's thread. One inbox task, a <em>visit</em>, takes all the jobs that wait. During a
 * pause the visit does not return, and takes jobs as they come, so a host needs no code for pausing and loses no frame.
 */
public final class WorldThread {
    /** Says why a job did not run. It never will. */
    public static final class Unavailable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unavailable(String reason) {
            super(reason);
        }
    }

    private static final int MOST_WAITING = 64;
    private static final int PATIENCE_SECONDS = 5;
    private static final String ENDED = "The schedule or its explorer has been closed.";

    /** These two belong to the world's thread. */
    boolean paused;

    boolean stepping;

    private final BlockingQueue<FutureTask<?>> jobs = new LinkedBlockingQueue<>(MOST_WAITING);
    private final AtomicBoolean visitComing = new AtomicBoolean();
    private final Inbox inbox;
    private final Runnable onArrival;
    private final Runnable onClose;
    private volatile boolean closed;

    /** Takes what the world's thread does first in each visit, and what it does in those after closing. */
    WorldThread(Inbox inbox, Runnable onArrival, Runnable onClose) {
        this.inbox = inbox;
        this.onArrival = onArrival;
        this.onClose = onClose;
    }

    /** Runs a job before the next frame, and returns its result or throws its failure. */
    public <T> T call(Callable<T> job) {
        FutureTask<T> task = new FutureTask<>(job);
        if (!jobs.offer(task)) {
            throw new Unavailable(MOST_WAITING + " requests are waiting already.");
        }
        if (closed) {
            endJobs();
        } else {
            askForVisit();
        }
        try {
            return await(task);
        } catch (CancellationException _) {
            throw new Unavailable(ENDED);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new Unavailable(ENDED);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    public void close() {
        endJobs();
        askForVisit();
    }

    void askForVisit() {
        if (visitComing.getAndSet(true)) {
            return;
        }
        try {
            // A visit is cancelled when the schedule closes.
            var _ = inbox.submitBetweenFrames(_ -> visit()).exceptionally(_ -> endJobs());
        } catch (ColonnadeException _) {
            endJobs();
        }
    }

    private <T> T await(FutureTask<T> task) throws InterruptedException, ExecutionException {
        try {
            return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException _) {
            if (jobs.remove(task)) {
                throw new Unavailable(
                        "No frame has started for " + PATIENCE_SECONDS + " s. The world answers just before a frame.");
            }
            return task.get();
        }
    }

    private Void visit() {
        visitComing.set(false);
        stepping = false;
        if (!closed) {
            onArrival.run();
            for (int left = jobs.size(); left > 0 && !stepping; left--) {
                FutureTask<?> job = jobs.poll();
                if (job != null) {
                    job.run();
                }
            }
            if (paused || !jobs.isEmpty()) {
                askForVisit();
            }
            holdWhilePaused();
        }
        if (closed) {
            onClose.run();
        }
        return null;
    }

    private void holdWhilePaused() {
        try {
            while (paused && !stepping && !closed) {
                jobs.take().run();
            }
        } catch (InterruptedException _) {
            paused = false;
            Thread.currentThread().interrupt();
        }
    }

    private Void endJobs() {
        closed = true;
        for (FutureTask<?> job; (job = jobs.poll()) != null; ) {
            job.cancel(false);
        }
        // Wakes a paused visit.
        var _ = jobs.offer(new FutureTask<>(() -> null));
        return null;
    }
}
