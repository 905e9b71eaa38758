package dev.colonnade.scheduler.run;

import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.worker.Crew;
import dev.colonnade.scheduler.worker.CrewPool;

/** What a schedule was built with. It closes the pool only if it {@code ownsPool}. */
public record Settings(
        double fixedStep, int maxStepsPerFrame, CrewPool pool, boolean ownsPool, Simd simd, boolean fusion) {
    public Crew crew() {
        return pool.crew;
    }
}
