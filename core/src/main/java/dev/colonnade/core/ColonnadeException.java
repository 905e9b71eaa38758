package dev.colonnade.core;

import org.jspecify.annotations.Nullable;

/**
 * Reports a misuse or a failure. The message holds what happened, the remedy, the code and the rule. A program should
 * act on the {@link #code}: the texts are for people, and may change.
 *
 * <p>Where one call meets several failures, this is the first, and the others are suppressed. A failure of your own
 * code is the cause.
 */
public final class ColonnadeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The kind of error. */
    @SuppressWarnings("serial") // Every code is an enum constant.
    private final ErrorCode code;

    /** What happened. */
    private final String detail;

    /** What to do about it. */
    private final String hint;

    ColonnadeException(ErrorCode code, String detail, String hint, @Nullable Throwable cause) {
        super(detail + "\n" + hint + "\n[" + code.name() + "] " + code.expected(), cause);
        this.code = code;
        this.detail = detail;
        this.hint = hint;
    }

    /** Returns the kind of error, for a program to act on. */
    public ErrorCode code() {
        return code;
    }

    /** Returns the rule that was broken. */
    public String expected() {
        return code.expected();
    }

    /** Returns what happened. */
    public String detail() {
        return detail;
    }

    /** Returns what to do about it. */
    public String hint() {
        return hint;
    }
}
