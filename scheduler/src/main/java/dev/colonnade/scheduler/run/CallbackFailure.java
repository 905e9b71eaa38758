package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.scheduler.SchedulerError;

/** Makes the error for a user's callback that threw outside any system. */
public final class CallbackFailure {
    private CallbackFailure() {}

    public static ColonnadeException of(String callback, Throwable cause) {
        return SchedulerError.CALLBACK_FAILED.because(
                callback + " threw " + cause, "See the cause. What it changed was not rolled back.", cause);
    }
}
