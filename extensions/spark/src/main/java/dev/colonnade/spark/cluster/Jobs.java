package dev.colonnade.spark.cluster;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaRDD;

/** Waits for Spark's jobs. */
final class Jobs {
    private static final int POLL_MILLIS = 200;

    private Jobs() {}

    /** Returns the tasks' outputs, and does something now and then until they are there. No job outlives the call. */
    static <T> List<T> collect(JavaRDD<Parcel<T>> tasks, Runnable meanwhile) throws ExecutionException {
        Future<List<Parcel<T>>> job = tasks.collectAsync();
        try {
            while (true) {
                try {
                    return job.get(POLL_MILLIS, TimeUnit.MILLISECONDS).stream()
                            .map(Parcel::open)
                            .toList();
                } catch (TimeoutException _) {
                    meanwhile.run();
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The job was interrupted.");
        } finally {
            if (!job.isDone()) {
                job.cancel(false);
            }
        }
    }

    /** Returns Spark's message, without the stack traces that it has inside. */
    static String reason(Exception failure) {
        return String.valueOf(failure instanceof ExecutionException ? failure.getCause() : failure)
                .replaceFirst("(?s)\\R(\\tat |Driver stacktrace).*", "")
                .replaceAll("\\s+", " ")
                .strip();
    }
}
