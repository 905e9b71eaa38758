package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import java.util.List;

/** One part of a phase: a group of systems, or what must come before one. */
interface GroupRunner {
    /** Runs the systems that are due, and adds their failures to a list. */
    void run(List<ColonnadeException> failures);
}
