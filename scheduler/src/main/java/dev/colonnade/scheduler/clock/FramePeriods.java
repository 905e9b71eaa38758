package dev.colonnade.scheduler.clock;

import dev.colonnade.core.spi.Section;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** For each period that is counted in frames, the seconds of its frames so far. Unlike fixed steps, they vary. */
public final class FramePeriods {
    /** In ascending order. */
    private int[] lengths = {};

    private double[] seconds = {};

    /** Adds a frame's time to the periods of some lengths, which ascend, and forgets all others. */
    public void add(int[] inUse, long frame, double dt) {
        if (!Arrays.equals(lengths, inUse)) {
            seconds = Arrays.stream(inUse).mapToDouble(this::secondsOf).toArray();
            lengths = inUse;
        }
        for (int i = 0; i < lengths.length; i++) {
            seconds[i] = frame % lengths[i] == 0 ? dt : seconds[i] + dt;
        }
    }

    public double secondsOf(int length) {
        int index = Arrays.binarySearch(lengths, length);
        return index < 0 ? 0 : seconds[index];
    }

    public boolean isEmpty() {
        return lengths.length == 0;
    }

    public void copyFrom(FramePeriods other) {
        lengths = other.lengths;
        seconds = other.seconds.clone();
    }

    public void write(Section.Output out) {
        out.writeInt(lengths.length);
        for (int i = 0; i < lengths.length; i++) {
            out.writeInt(lengths[i]);
            out.writeLong(Double.doubleToLongBits(seconds[i]));
        }
    }

    public static FramePeriods read(Section.Input in) {
        Map<Integer, Double> stored = new TreeMap<>();
        for (int left = in.readCount(Integer.MAX_VALUE); left > 0; left--) {
            stored.put(in.readCount(Integer.MAX_VALUE), FixedClock.readAmount(in));
        }
        FramePeriods periods = new FramePeriods();
        periods.lengths = stored.keySet().stream().mapToInt(Integer::intValue).toArray();
        periods.seconds =
                stored.values().stream().mapToDouble(Double::doubleValue).toArray();
        return periods;
    }
}
