package dev.colonnade.states.world;

import dev.colonnade.scheduler.Clock;
import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.spi.InspectionSupport;

/** Shows a world's machines in one schedule's reports and recordings. */
final class StateWatch {
    private final InspectionSupport inspectionSupport;
    private final Clock clock;

    StateWatch(Schedule schedule, Machines machines) {
        this.inspectionSupport = new InspectionSupport(schedule);
        this.clock = schedule.clock();
        inspectionSupport.reportStates(() -> machines.installed().stream()
                .filter(machine -> machine.active)
                .map(StateWatch::describe)
                .toList());
    }

    void moved(Machine machine) {
        if (InspectionSupport.recorderHasStarted()) {
            var event = new StateChangeEvent();
            if (event.isEnabled()) {
                event.record(inspectionSupport.scheduleNumber(), clock.frames(), describe(machine));
            }
        }
    }

    private static Report.StateEntry describe(Machine machine) {
        var names = machine.spec.table().names();
        return InspectionSupport.stateEntry(
                machine.spec.name(), names.get(machine.current), names.get(machine.previous));
    }
}
