package dev.colonnade.bench.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrdinaryWorkTest {
    /** More than one chunk, and no multiple of a vector's length. */
    private static final int ENTITIES = 5_003;

    @ParameterizedTest
    @EnumSource
    void theSystemsAndTheArraysDoTheSameWork(OrdinaryWork work) {
        try (var world = World.create();
                var schedule = Schedule.builder(world).threads(1).build()) {
            var systems = work.onColonnade(schedule, ENTITIES);
            var arrays = work.onArrays(ENTITIES);
            double[] before = arrays.result().get();
            for (int frame = 0; frame < 10; frame++) {
                systems.frame().run();
                arrays.frame().run();
            }
            double tolerance = work == OrdinaryWork.TURN_WITH_MATHS ? 1e-3 : 0;
            assertThat(systems.result().get())
                    .containsExactly(arrays.result().get(), within(tolerance))
                    .isNotEqualTo(before);
        }
    }
}
