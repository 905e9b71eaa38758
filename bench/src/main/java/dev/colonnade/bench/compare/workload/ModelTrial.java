package dev.colonnade.bench.compare.workload;

import java.util.SequencedMap;

/** An agent model whose agents are placed, and whose {@code run} takes all its steps. */
public interface ModelTrial extends Trial {
    /** Returns the figures that the model's {@code Experiment} defines, under the same names. */
    SequencedMap<String, Double> statistics();

    /** Libraries draw different random numbers, so this is repeatable only within one. */
    @Override
    default long checksum() {
        return statistics().hashCode();
    }
}
