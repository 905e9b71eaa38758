package dev.colonnade.scheduler.lift;

/**
 * Why some code is left to the lambda. Inside this package the message is a verb phrase, whose subject is a {@link
 * Site}, and then a remedy.
 */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What becomes of the rows that reach the code. */
    enum Outcome {
        /** They exit, and the lambda may do anything. */
        UNKNOWN,
        /** They exit, and the lambda throws. */
        THROWS,
        /** They have all exited before. */
        UNREACHED,
        /** Nothing is lifted. */
        FATAL
    }

    final Outcome outcome;

    /** Creates a refusal. It is an expected outcome, so it has no stack trace. */
    public Refusal(String reason) {
        this(Outcome.UNKNOWN, reason);
    }

    Refusal(Outcome outcome, String reason) {
        super(reason, null, false, false);
        this.outcome = outcome;
    }

    static Refusal unreached() {
        return new Refusal(Outcome.UNREACHED, "never returns");
    }

    /** Returns the reason. */
    public String reason() {
        return String.valueOf(getMessage());
    }
}
