package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Simd;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The vector forms of {@code Math}'s functions give its bits. This takes every 4,099th float, and with the profile
 * {@code exhaustive} all 2<sup>32</sup> of them.
 */
@Tag("fresh-jvm")
class FloatFunctionsTest {
    private static final int STRIDE = Integer.getInteger("floats.stride", 4099);
    private static final int ROWS = 1 << 16;

    record Argument(int bits) {
        float x() {
            return Float.intBitsToFloat(bits);
        }
    }

    record Results(float sin, float cos, float exp, float log) {
        static Results of(float x) {
            return new Results((float) Math.sin(x), (float) Math.cos(x), (float) Math.exp(x), (float) Math.log(x));
        }
    }

    @Test
    void everyFloatGivesTheBitsThatMathGives() {
        boolean hasVectors =
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        LongAdder compared = new LongAdder();
        try (var world = World.create();
                var schedule = Schedule.builder(world).simd(Simd.AUTO).build()) {
            for (int row = 0; row < ROWS; row++) {
                world.spawn(new Argument(row * STRIDE), Results.of(0));
            }
            schedule.system("compute").update(Results.class, Argument.class, (_, a, _) -> Results.of(a.x()));
            // The adder keeps this one from being lifted, so that it calls the real functions.
            schedule.system("compare").concurrent().forEach(Results.class, Argument.class, (_, found, a, _) -> {
                compared.increment();
                if (!found.equals(Results.of(a.x()))) {
                    throw new AssertionError(a.x() + " gives " + found + ", not " + Results.of(a.x()));
                }
            });
            schedule.system("advance").update(Argument.class, (a, _) -> new Argument(a.bits() + ROWS * STRIDE));
            schedule.warmUp();
            schedule.step((int) Math.ceilDiv(1L << 32, (long) ROWS * STRIDE));

            assertThat(schedule.explain())
                    .containsPattern(hasVectors ? "compute.*; SIMD" : "compute.*; lifted")
                    .containsPattern("compare.*not lifted");
            assertThat(compared.sum() * STRIDE).isGreaterThanOrEqualTo(1L << 32);
        }
    }
}
