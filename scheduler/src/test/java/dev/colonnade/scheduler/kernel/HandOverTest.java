package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Maths;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.Update;
import dev.colonnade.scheduler.kernel.Samples.Mode;
import dev.colonnade.scheduler.kernel.Samples.Narrow;
import dev.colonnade.scheduler.kernel.Samples.Vec;
import dev.colonnade.scheduler.kernel.Samples.Wide;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Vector code takes over only when it allocates nothing, so these also show that no operation boxes once compiled. */
@Timeout(120)
@Tag("fresh-jvm")
class HandOverTest {
    // From the command line alone, so that a fault in the library's own detection fails these tests.
    private static final boolean HAS_VECTORS =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    record Flagged(double value, boolean on, short turns) {}

    /** Asserts that a system becomes SIMD, and that its compiled code still does what the lambda does. */
    private static <A> void assertHandsOver(Class<A> type, Update.Of1<A> body) {
        assumeTrue(HAS_VECTORS);
        try (var world = World.create();
                var schedule = Schedule.of(world)) {
            schedule.system("subject").update(type, body);
            assertThat(schedule.explain()).contains("scalar until");
            schedule.warmUp();
            var random = new SplittableRandom(1);
            world.spawnMany(100, type, _ -> type.cast(Samples.of(type, random)));
            schedule.step(1);
            assertThat(schedule.explain()).containsPattern("subject.*; SIMD");
        }
        Twins.of(body, type).rows(1500).frames(2).assertLifts();
    }

    @Test
    void aLoopOverNarrowFieldsBecomesSimd() {
        assertHandsOver(
                Narrow.class,
                (a, tick) -> new Narrow(
                        a.z() && tick.dt() > 0 ? Math.min(a.f(), a.v().x()) : Math.abs(-a.f()) + tick.randomFloat(),
                        a.i() / 7 + (int) a.f() + (a.i() >> a.b()),
                        a.f() < a.i() || a.m() == Mode.RUN,
                        (byte) (a.b() + 1),
                        (short) Math.max(a.s(), a.c()),
                        (char) a.i(),
                        a.z() ? Mode.IDLE : a.m(),
                        new Vec(Math.fma(a.f(), a.f(), 1), a.v().y() / a.f())));
    }

    @Test
    void aLoopThatMixesWidthsBecomesSimd() {
        assertHandsOver(Wide.class, (a, _) -> {
            Narrow n = a.n();
            return new Wide(
                    n.z() ? Math.sqrt(a.d()) + a.l() : Math.max(a.d(), n.f()),
                    Math.abs(a.l()) / 10 + (long) a.d() + Math.min(a.l() >> n.i(), 5),
                    new Narrow(
                            (float) a.l(),
                            n.i() / (n.s() | 1),
                            a.d() > 0 && n.f() > 0,
                            (byte) a.l(),
                            (short) a.d(),
                            n.c(),
                            n.m(),
                            n.v()));
        });
    }

    @Test
    void aShortLoopThatMixesWidthsBecomesSimd() {
        assertHandsOver(
                Flagged.class,
                (f, _) -> new Flagged(f.on() ? f.value() * 2 : 0, f.value() > 1, (short) (f.turns() + 1)));
    }

    @Test
    void roundingAndTranscendentalFunctionsBecomeSimd() {
        assertHandsOver(
                Vec.class,
                (v, _) -> new Vec(
                        (float) Math.sin(v.x()) + (float) Math.exp(v.y()) + (float) Math.log(v.y()),
                        Math.round(v.x()) + v.x() % v.y() + (float) Math.floor(v.y()) + Maths.cos(v.x())));
    }

    @Test
    void aHotSystemChangesToSimdByItselfWithoutMissingARow() {
        assumeTrue(HAS_VECTORS);
        try (var world = World.create();
                var schedule = Schedule.of(world)) {
            world.spawnMany(10_003, Vec.class, _ -> new Vec(0, 0));
            schedule.system("count").update(Vec.class, (v, _) -> new Vec(v.x() + 1, v.y()));
            assertThat(schedule.explain()).contains("scalar until");
            while (schedule.explain().contains("scalar until")) {
                schedule.step(1);
                LockSupport.parkNanos(1_000_000);
            }
            assertThat(schedule.explain()).containsPattern("count.*; SIMD");
            float frames = schedule.clock().frames();
            world.select(Query.all())
                    .forEach(Vec.class, (_, v) -> assertThat(v.x()).isEqualTo(frames));
        }
    }

    @Test
    void theSwitchKeepsASystemScalarWhoseVectorCodeIsWarm() {
        Update.Of1<Vec> body = (v, _) -> v.times(2);
        assertHandsOver(Vec.class, body);
        try (var world = World.create();
                var schedule = Schedule.builder(world).simd(Simd.OFF).build()) {
            world.spawnMany(100, Vec.class, _ -> new Vec(1, 1));
            schedule.system("subject").update(Vec.class, body);
            schedule.warmUp();
            schedule.step(2);
            assertThat(schedule.explain()).contains("scalar: SIMD is off because the schedule was built with Simd.OFF");
        }
    }

    @Test
    void warmingUpChangesNoResult() {
        assertThat(play(true)).isEqualTo(play(false));
    }

    /** Returns all that a few frames of systems with every kind of effect leave behind. */
    private static String play(boolean warmUp) {
        int[] pixels = new int[8];
        try (var world = World.create();
                var schedule = Schedule.builder(world).simd(Simd.OFF).build()) {
            world.spawnMany(5000, Vec.class, i -> new Vec(i, -i));
            schedule.system("drift").update(Vec.class, (v, tick) -> new Vec(v.x() - tick.randomFloat(), v.y()));
            schedule.system("reap").forEach(Vec.class, (entity, v, frame) -> {
                if (v.x() < 3) {
                    frame.commands().despawn(entity);
                }
            });
            schedule.system("draw")
                    .where(Query.all().changed(Vec.class))
                    .forEach(Vec.class, (_, v, _) -> pixels[(int) v.x() & 7]++);
            for (int frame = 0; frame < 3; frame++) {
                if (warmUp) {
                    schedule.warmUp();
                }
                schedule.step(1);
            }
            return Snapshot.hash(world) + Arrays.toString(pixels);
        }
    }
}
