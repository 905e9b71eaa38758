package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import java.util.List;

/** Runs one group of a phase's plan. */
sealed interface GroupRunner permits GroupRun, FusedRun {
    /** Runs the systems that are due, and adds their failures to a list. */
    void run(List<ColonnadeException> failures);
}
