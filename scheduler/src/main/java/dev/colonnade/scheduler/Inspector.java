package dev.colonnade.scheduler;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import dev.colonnade.scheduler.inspect.Inspection;
import java.util.concurrent.CompletableFuture;

/** Looks inside a schedule and its world. Looking changes no result, and costs next to nothing until it is asked for. */
public sealed interface Inspector permits Inspection {
    /**
     * Takes a report now, with the components of the given entities. It is for the world's thread.
     *
     * @throws ColonnadeException {@link SchedulerError#FRAME_RUNNING} during a frame
     */
    Report report(Entity... entities);

    /**
     * Asks for a report, from any thread or system. The next frame is timed, and the world's thread takes the report
     * when that frame has ended, even in a failure. The result is cancelled if the schedule closes first.
     */
    CompletableFuture<Report> request(Entity... entities);

    /** Times every frame and system, from the next frame until it is unsubscribed. Any thread may call it. */
    Subscription timeSystems();

    /**
     * Serves reports as the read-only bean {@code dev.colonnade:type=Schedule,name="NAME"} of the platform's JMX
     * server, and times the systems, until it is unsubscribed or the schedule closes. No port is opened.
     *
     * @throws ColonnadeException {@link SchedulerError#DUPLICATE_BEAN} if a bean of this process has the name
     */
    Subscription serveOverJmx(String name);

    /**
     * Adds the writes to a component, or to each of a bundle's, to Flight Recorder's recordings, from the next frame
     * until it is unsubscribed. It is for the world's thread. From the first recorded frame on, the type's
     * changes are tracked as for a {@code changed} query.
     */
    Subscription traceWrites(Class<?> type);
}
