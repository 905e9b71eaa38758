package dev.colonnade.core;

/**
 * The kind of a {@link ColonnadeException}. Each module has one enum of them, such as {@link CoreError}. It is not
 * sealed only because those are in several modules. Later versions may add constants, so a {@code switch} over one
 * needs a {@code default}.
 */
public interface ErrorCode {
    /** Returns the constant's name. */
    String name();

    /** Returns the rule that was broken, in one sentence. */
    String expected();

    /** Returns an exception of this kind that says what happened and what to do about it. */
    default ColonnadeException because(String detail, String hint) {
        return new ColonnadeException(this, detail, hint, null);
    }

    /** Returns an exception of this kind that also carries its cause. */
    default ColonnadeException because(String detail, String hint, Throwable cause) {
        return new ColonnadeException(this, detail, hint, cause);
    }
}
