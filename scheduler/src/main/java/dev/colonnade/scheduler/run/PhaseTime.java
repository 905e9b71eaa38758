package dev.colonnade.scheduler.run;

/** The time that the running phase shows its systems. */
final class PhaseTime {
    float dt;
    double dtDouble;
    long step;
    float alpha;

    void set(double seconds, long number, double fraction) {
        setDt(seconds);
        step = number;
        // Rounding to float could reach 1.
        alpha = Math.min((float) fraction, Math.nextDown(1f));
    }

    void setDt(double seconds) {
        dt = (float) seconds;
        dtDouble = seconds;
    }
}
