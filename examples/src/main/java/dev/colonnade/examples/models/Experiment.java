package dev.colonnade.examples.models;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.awt.Graphics2D;
import java.util.SequencedMap;

/** A model with its parameters, and all that is done with it besides its rules: running, measuring and drawing. */
public interface Experiment {
    /** Returns the number of steps of a standard run. */
    int steps();

    /** Spawns the agents, placed from a seed, and adds the systems. */
    void install(Schedule schedule, long seed);

    /** Returns the figures, by name, that sum up a state. */
    SequencedMap<String, Double> statistics(World world);

    /** Draws a state on a white square, of so many pixels a side. */
    void draw(World world, Graphics2D canvas, int pixels);
}
