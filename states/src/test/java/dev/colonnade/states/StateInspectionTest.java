package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.Schedule;
import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateInspectionTest {
    enum Weather {
        SUN,
        RAIN
    }

    private static final StateMachine<Weather> WEATHER = StateMachine.of(Weather.class);

    @Test
    void reportsAndRecordingsShowEachTransition(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("run.jfr");
        try (var world = World.create();
                var schedule = Schedule.of(world);
                var recording = new Recording()) {
            var states = States.install(schedule, WEATHER);
            recording.start();
            schedule.step(2);
            states.request(WEATHER, Weather.RAIN);
            schedule.step(2);
            recording.dump(file);

            assertThat(schedule.inspector().report().states())
                    .extracting(Report.StateEntry::machine, Report.StateEntry::current, Report.StateEntry::previous)
                    .containsExactly(tuple("Weather", "RAIN", "SUN"));
            states.uninstall(WEATHER);
            assertThat(schedule.inspector().report().states()).isEmpty();
        }
        assertThat(RecordingFile.readAllEvents(file))
                .filteredOn(event -> event.getEventType().getName().equals("dev.colonnade.StateChange"))
                .extracting(event -> tuple(
                        event.getLong("frame"),
                        event.getString("machine"),
                        event.getString("from"),
                        event.getString("to")))
                .containsExactly(tuple(2L, "Weather", "SUN", "RAIN"));
    }
}
