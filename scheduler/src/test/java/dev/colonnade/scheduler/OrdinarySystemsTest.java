package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import org.junit.jupiter.api.Test;

class OrdinarySystemsTest {
    @Test
    void ordinarySystemsGiveTheSameWorldAtAnyThreadCount() {
        assertThat(hashAfter(20, 4)).isEqualTo(hashAfter(20, 1)).isNotEqualTo(hashAfter(0, 1));
    }

    @Test
    void atLeastThirtyEightOfTheFortyLift() {
        try (var world = World.create();
                var schedule = Schedule.builder(world).simd(Simd.EAGER).build()) {
            OrdinarySystems.populate(world);
            OrdinarySystems.register(schedule);
            schedule.step(1);
            assertThat(schedule.explain().lines().filter(line -> line.matches(".*; (SIMD|lifted, scalar.*)")))
                    .hasSizeGreaterThanOrEqualTo(38);
            assertThat(Snapshot.hash(world)).isEqualTo(hashAfter(1, 1));
        }
    }

    private static long hashAfter(int frames, int threads) {
        try (var world = World.create();
                var schedule = Schedule.builder(world).threads(threads).build()) {
            OrdinarySystems.populate(world);
            OrdinarySystems.register(schedule);
            schedule.step(frames);
            assertThat(schedule.inspector().report().systems()).hasSize(OrdinarySystems.COUNT);
            return Snapshot.hash(world);
        }
    }
}
