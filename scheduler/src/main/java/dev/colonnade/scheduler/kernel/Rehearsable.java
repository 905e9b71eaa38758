package dev.colonnade.scheduler.kernel;

/** The frame that a lifted lambda is given. */
public interface Rehearsable {
    /** Makes every effect throw, while a lambda is called for a row on which it is believed to have none. */
    void setRehearsing(boolean rehearsing);
}
