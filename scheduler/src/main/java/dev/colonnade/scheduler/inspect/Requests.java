package dev.colonnade.scheduler.inspect;

import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.run.FrameLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The reports that other threads wait for. A frame that finds none takes no lock. */
final class Requests {
    private record Request(List<Entity> entities, CompletableFuture<Report> result) {}

    private final List<Request> waiting = new ArrayList<>();
    private volatile boolean anyWaiting;
    private boolean closed;

    /** The requests that the running frame will answer. */
    private List<Request> accepted = List.of();

    synchronized CompletableFuture<Report> add(List<Entity> entities) {
        if (closed) {
            throw FrameLoop.closed();
        }
        // Callers who gave up must not pile up while no frame runs.
        waiting.removeIf(request -> request.result().isDone());
        waiting.add(new Request(entities, new CompletableFuture<>()));
        anyWaiting = true;
        return waiting.getLast().result();
    }

    /** Takes the waiting requests on for the frame that starts, and returns whether there were any. */
    boolean accept() {
        if (anyWaiting) {
            accepted = takeAll();
        }
        return !accepted.isEmpty();
    }

    void answer(Reporter reporter) {
        List<Request> due = accepted;
        accepted = List.of();
        for (int i = 0; i < due.size(); i++) {
            Request request = due.get(i);
            try {
                request.result().complete(reporter.take(request.entities()));
            } catch (RuntimeException | Error e) {
                request.result().completeExceptionally(e);
            }
        }
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        for (Request request : takeAll()) {
            request.result().cancel(false);
        }
    }

    private synchronized List<Request> takeAll() {
        List<Request> all = List.copyOf(waiting);
        waiting.clear();
        anyWaiting = false;
        return all;
    }
}
