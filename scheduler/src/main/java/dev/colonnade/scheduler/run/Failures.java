package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.scheduler.SchedulerError;
import java.util.List;

/** Makes and throws the errors that end a frame. */
final class Failures {
    private Failures() {}

    static ColonnadeException ofCallback(String callback, Throwable cause) {
        return SchedulerError.CALLBACK_FAILED.because(
                callback + " threw " + cause, "See the cause. What it changed was not rolled back.", cause);
    }

    /** Throws the first of any failures, with the others suppressed, and empties the list. */
    static void throwAny(List<ColonnadeException> failures) {
        if (!failures.isEmpty()) {
            ColonnadeException first = failures.getFirst();
            failures.stream().skip(1).forEach(first::addSuppressed);
            failures.clear();
            throw first;
        }
    }
}
