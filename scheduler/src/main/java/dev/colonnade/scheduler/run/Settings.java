package dev.colonnade.scheduler.run;

import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.worker.Crew;

/** What a schedule was built with. It closes the crew only if it {@code ownsCrew}. */
public record Settings(
        double fixedStep, int maxStepsPerFrame, Crew crew, boolean ownsCrew, Simd simd, boolean fusion) {}
