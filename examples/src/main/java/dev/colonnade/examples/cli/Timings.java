package dev.colonnade.examples.cli;

import java.util.ArrayList;
import java.util.List;

/** Measured times, in any one unit. */
public final class Timings {
    private final List<Double> times = new ArrayList<>();

    /** Starts with no times. */
    public Timings() {}

    public void add(double time) {
        times.add(time);
    }

    public int count() {
        return times.size();
    }

    /** Returns the least time that a percentage of the times, from 1 to 100, do not exceed. There must be one. */
    public double percentile(int percent) {
        times.sort(null);
        return times.get((int) Math.ceilDiv((long) percent * times.size(), 100) - 1);
    }
}
