package dev.colonnade.scheduler.lift;

/** Why a lambda is not lifted. Inside this package the message is a verb phrase, whose subject is a {@link Site}. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates a refusal. It is an expected outcome, so it has no stack trace. */
    public Refusal(String reason) {
        super(reason, null, false, false);
    }

    /** Returns the reason. */
    public String reason() {
        return String.valueOf(getMessage());
    }
}
