package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.clock.FixedClock;
import dev.colonnade.scheduler.clock.Period;
import dev.colonnade.scheduler.system.LiveSystem;
import java.util.List;

/** Runs a group whose systems share a period whenever one ends, with a {@code dt} that covers it. */
final class PeriodicRun implements GroupRunner {
    private final GroupRunner group;
    private final List<LiveSystem> systems;
    private final Period period;
    private final boolean fixed;
    private final FixedClock clock;
    private final PhaseTime time;
    private boolean hadTurn;

    PeriodicRun(GroupRunner group, List<LiveSystem> systems, Period period, FixedClock clock, PhaseTime time) {
        this.group = group;
        this.systems = systems;
        this.period = period;
        this.fixed = systems.getFirst().definition.phase == Phase.FIXED_UPDATE;
        this.clock = clock;
        this.time = time;
    }

    @Override
    public void run(List<ColonnadeException> failures) {
        double dt = time.dtDouble;
        double ended = fixed
                ? period.endingIn(time.step, time.step * dt, (time.step + 1) * dt)
                : period.endingIn(time.step, clock.timeBeforeFrame(), clock.time());
        if (ended == 0) {
            return;
        }
        hadTurn = true;
        if (period.steps() == 0) {
            time.setDt(ended * period.seconds());
        } else {
            time.setDt(fixed ? period.steps() * dt : clock.periods.secondsOf(period.steps()));
        }
        group.run(failures);
        time.setDt(dt);
    }

    /** Keeps the events of systems that only wait for their turn, unless it is not coming nearer. */
    void endFrame(boolean stepsPass, boolean framesPass) {
        if (!hadTurn && (fixed ? stepsPass : framesPass && (period.steps() > 0 || clock.timeScale() > 0))) {
            for (int i = 0; i < systems.size(); i++) {
                systems.get(i).binding.keepEvents();
            }
        }
        hadTurn = false;
    }
}
