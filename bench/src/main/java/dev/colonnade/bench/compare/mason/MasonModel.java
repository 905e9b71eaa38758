package dev.colonnade.bench.compare.mason;

import dev.colonnade.bench.compare.workload.ModelTrial;
import sim.engine.SimState;

/** A simulation that runs a fixed number of steps. A subclass places and schedules its agents in {@code start}. */
@SuppressWarnings("serial") // Never checkpointed.
abstract class MasonModel extends SimState implements ModelTrial {
    private final int steps;

    MasonModel(int steps, long seed) {
        super(seed);
        this.steps = steps;
    }

    @Override
    public final void run() {
        for (int step = 0; step < steps; step++) {
            schedule.step(this);
        }
    }

    @Override
    public final void close() {
        finish();
    }
}
