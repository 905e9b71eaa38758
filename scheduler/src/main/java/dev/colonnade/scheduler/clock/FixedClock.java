package dev.colonnade.scheduler.clock;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.Clock;

/** Turns frames' time into fixed steps. */
public final class FixedClock implements Clock {
    /** All that changes as the clock runs. */
    public record State(double time, double accumulator, double timeScale, long frames, long steps) {}

    public final FramePeriods periods = new FramePeriods();

    private final WorldInternals host;
    private final double fixedStep;
    private final int maxSteps;
    private double time;
    private double accumulator;
    private double timeScale = 1;
    private long frames;
    private long steps;
    private double timeBeforeFrame;
    private double accumulatorBeforeFrame;

    public FixedClock(double fixedStep, int maxSteps, WorldInternals host) {
        this.host = host;
        this.fixedStep = fixedStep;
        this.maxSteps = maxSteps;
    }

    /** Throws unless a value is finite and not negative. */
    public static void checkDuration(String what, double value) {
        if (!(value >= 0) || Double.isInfinite(value)) {
            throw CoreError.INVALID_ARGUMENT.because(what + " is " + value + ".", "Give a finite number, 0 or more.");
        }
    }

    /** Reads a stored time or scale. */
    public static double readAmount(Section.Input in) {
        double amount = Double.longBitsToDouble(in.readLong());
        if (!Double.isFinite(amount) || amount < 0) {
            throw in.damaged("the clock reads " + amount);
        }
        return amount;
    }

    /** Adds a frame's real time and returns its scaled time, or throws and adds nothing. */
    public double accumulate(double dt) {
        double scaled = dt * timeScale;
        addTime(scaled);
        accumulator += scaled;
        return scaled;
    }

    /** Adds a frame of exactly one step, which bypasses the accumulator. */
    public double accumulateOneStep() {
        addTime(fixedStep);
        return fixedStep;
    }

    /** Returns whether a step is owed and within the frame's cap. At the cap, a backlog of a step or more is dropped. */
    public boolean isStepDue(int takenThisFrame) {
        if (accumulator >= fixedStep && takenThisFrame >= maxSteps) {
            accumulator = 0;
        }
        return accumulator >= fixedStep;
    }

    /** Owes no step for this frame's time, because it starts paused. */
    public void withholdFrame() {
        accumulator = accumulatorBeforeFrame;
    }

    /** Owes no further step, because a pause has begun between two. */
    public void dropOwedSteps() {
        accumulator %= fixedStep;
    }

    public double timeBeforeFrame() {
        return timeBeforeFrame;
    }

    public void takeStep() {
        accumulator -= fixedStep;
    }

    public void endStep() {
        steps++;
    }

    public void endFrame() {
        frames++;
    }

    public State state() {
        return new State(time, accumulator, timeScale, frames, steps);
    }

    public void restore(State state) {
        time = state.time();
        accumulator = state.accumulator();
        timeScale = state.timeScale();
        frames = state.frames();
        steps = state.steps();
    }

    @Override
    public double fixedStep() {
        return fixedStep;
    }

    @Override
    public double time() {
        return time;
    }

    @Override
    public long frames() {
        return frames;
    }

    @Override
    public long steps() {
        return steps;
    }

    @Override
    public double alpha() {
        return (accumulator < fixedStep ? accumulator : accumulator % fixedStep) / fixedStep;
    }

    @Override
    public double timeScale() {
        return timeScale;
    }

    @Override
    public void setTimeScale(double scale) {
        host.checkReachable();
        checkDuration("The time scale", scale);
        timeScale = scale;
    }

    private void addTime(double seconds) {
        checkRoom(seconds);
        timeBeforeFrame = time;
        accumulatorBeforeFrame = accumulator;
        time += seconds;
    }

    /** Systems get a frame's time as a float too, and a clock that had overflowed could be saved but not loaded. */
    private void checkRoom(double seconds) {
        if (Float.isInfinite((float) seconds) || Float.isInfinite((float) fixedStep)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A frame of " + seconds + " scaled seconds, in steps of " + fixedStep
                            + ", would overflow the clock, so it did not run.",
                    "Keep the fixed step, and dt times the time scale, within " + Float.MAX_VALUE + ".");
        }
        if (frames == Long.MAX_VALUE || steps > Long.MAX_VALUE - maxSteps) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The clock has counted " + frames + " frames and " + steps
                            + " steps. Another frame could overflow it, so it did not run.",
                    "Restore a snapshot with an earlier clock.");
        }
    }
}
