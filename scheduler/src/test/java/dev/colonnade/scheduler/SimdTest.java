package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Lifted systems as a user meets them. */
class SimdTest {
    // Asked of the JVM, since the library's own answer is under test. LaunchTest tries both kinds of JVM in every run.
    private static final boolean HAS_VECTORS =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    private static final int ROWS = 101;

    record Height(float metres) {}

    record Speed(float value) {}

    record Labelled(String label, int count) {}

    record Wind(Speed speed) {}

    /** Does more than store and load, and not the same thing twice. */
    record Odd(int value) {
        Odd {
            value = Math.min(value + 1, 90);
        }

        @Override
        public int value() {
            return value * 2;
        }
    }

    private final World world = World.create();
    private final Schedule schedule = Schedule.builder(world).simd(Simd.EAGER).build();

    @AfterEach
    void close() {
        schedule.close();
        world.close();
    }

    private <T> List<T> values(Class<T> type) {
        List<T> values = new ArrayList<>();
        world.select(Query.all()).forEach(type, (_, value) -> values.add(value));
        return values;
    }

    /** Returns its argument in a way that does not lift. */
    private static <T> T opaque(T value) {
        return List.of(value).getFirst();
    }

    @Test
    void explainSaysHowEachSystemRuns() {
        schedule.system("rise").update(Height.class, (h, tick) -> new Height(h.metres() + tick.dt()));
        schedule.system("wave").update(Height.class, (h, _) -> opaque(h));

        assertThat(schedule.explain())
                .containsPattern(HAS_VECTORS ? "rise.*SIMD" : "rise.*without --add-modules jdk.incubator.vector")
                .containsPattern("wave.*not lifted: SimdTest.opaque, line \\d+, calls List.of");
    }

    @Test
    void aSystemThatRequiresSimdFailsAtTheStartIfItDoesNotLift() {
        Entity entity = world.spawn(new Height(1));
        schedule.system("first").update(Height.class, (_, _) -> new Height(2));
        schedule.system("wave").requireSimd().update(Height.class, (h, _) -> opaque(h));

        assertThatThrownBy(() -> schedule.advance(1))
                .isInstanceOf(ColonnadeException.class)
                .hasMessageContainingAll("wave", "List.of");
        assertThat(world.get(entity, Height.class)).isEqualTo(new Height(1));
    }

    @Test
    void aSystemThatRequiresSimdRunsIfItLiftsOrNamesTheMissingFlag() {
        Entity entity = world.spawn(new Height(1));
        schedule.system("double").requireSimd().update(Height.class, (h, _) -> new Height(h.metres() * 2));
        if (HAS_VECTORS) {
            schedule.advance(1);
        } else {
            assertThatThrownBy(() -> schedule.advance(1)).hasMessageContaining("--add-modules jdk.incubator.vector");
        }
        assertThat(world.get(entity, Height.class)).isEqualTo(new Height(HAS_VECTORS ? 2 : 1));
    }

    @Test
    void eachRunSeesTheTimeAndTheCapturedStateAsTheyAreNow() {
        Entity entity = world.spawn(new Height(0), new Speed(0));
        float[] push = {1};
        schedule.system("rise").update(Height.class, (h, tick) -> new Height(h.metres() + tick.dt()));
        schedule.system("push").update(Speed.class, (s, _) -> new Speed(s.value() + push[0]));

        for (float dt : new float[] {0.125f, 0.125f, 0.0625f, 0.0625f, 0.125f}) {
            schedule.advance(dt);
            push[0] *= 2;
        }

        assertThat(world.get(entity, Height.class)).isEqualTo(new Height(0.5f));
        assertThat(world.get(entity, Speed.class)).isEqualTo(new Speed(31));
    }

    @Test
    void aRunSystemCannotRequireSimd() {
        schedule.system("draw").requireSimd().run(_ -> {});
        assertThatThrownBy(() -> schedule.advance(1))
                .hasMessageContainingAll("draw", "only an update, a forEach or a propagate");
    }

    @Test
    void consecutiveLiftedSystemsThatShareAComponentAreFusedUnlessThatIsSwitchedOff() {
        try (var unfused = Schedule.builder(world).fusion(false).build()) {
            for (Schedule each : List.of(schedule, unfused)) {
                each.system("fall").update(Speed.class, (s, tick) -> new Speed(s.value() - tick.dt()));
                each.system("move").update(Height.class, Speed.class, (h, s, _) -> new Height(h.metres() + s.value()));
                each.system("wave").update(Height.class, (h, _) -> opaque(h));
            }
            assertThat(schedule.explain()).containsPattern("group 1.*fused\\s+fall.*\\s+move.*\\s+group 2.*\\s+wave");
            assertThat(unfused.explain()).contains("group 3").doesNotContain("fused");
        }
    }

    @Test
    void changedSeesExactlyTheRowsWhoseValueDiffers() {
        world.spawnMany(ROWS, Height.class, i -> new Height(i));
        List<Height> seen = new ArrayList<>();
        schedule.system("watch")
                .where(Query.all().changed(Height.class))
                .forEach(Height.class, (_, h, _) -> seen.add(h));
        schedule.advance(1);
        seen.clear();

        schedule.system("floor").priority(1).update(Height.class, (h, _) -> new Height(Math.max(h.metres(), 3)));
        schedule.advance(1);

        assertThat(schedule.explain()).doesNotContainPattern("floor.*not lifted");
        assertThat(seen).containsExactly(new Height(3), new Height(3), new Height(3));
    }

    @Test
    void aLiftedSystemTakesNoRollbackCopy() {
        world.spawnMany(50_000, Height.class, i -> new Height(i));
        long before = world.stats().offHeapBytes();
        schedule.system("lifted").update(Height.class, (h, _) -> new Height(h.metres() + 1));
        schedule.advance(1);
        assertThat(world.stats().offHeapBytes()).isEqualTo(before);

        schedule.system("called").update(Height.class, (h, _) -> opaque(h));
        schedule.advance(1);
        assertThat(world.stats().offHeapBytes()).isGreaterThan(before);
    }

    @Test
    void constructorsAndAccessorsMeanTheSameLiftedOrNot() {
        world.spawnMany(ROWS, Odd.class, i -> new Odd(i - 50));
        try (var plainWorld = World.create();
                var plain = Schedule.of(plainWorld)) {
            plainWorld.spawnMany(ROWS, Odd.class, i -> new Odd(i - 50));
            plain.system("step").update(Odd.class, (o, _) -> opaque(o.value() > 0 ? o : new Odd(o.value() / 3)));
            schedule.system("step").update(Odd.class, (o, _) -> o.value() > 0 ? o : new Odd(o.value() / 3));
            plain.advance(1);
            schedule.advance(1);

            assertThat(plain.explain()).contains("not lifted");
            assertThat(schedule.explain()).doesNotContain("not lifted");
            List<Odd> expected = new ArrayList<>();
            plainWorld.select(Query.all()).forEach(Odd.class, (_, odd) -> expected.add(odd));
            assertThat(values(Odd.class)).isEqualTo(expected);
        }
    }

    @Test
    void randomNumbersAreTheSameLiftedOrNot() {
        world.spawnMany(ROWS, Height.class, _ -> new Height(0));
        try (var plainWorld = World.builder().seed(world.stats().seed()).build();
                var plain = Schedule.of(plainWorld)) {
            plainWorld.spawnMany(ROWS, Height.class, _ -> new Height(0));
            plain.system("roll")
                    .update(Height.class, (h, t) -> opaque(new Height(h.metres() + t.randomFloat() * t.randomInt(9))));
            schedule.system("roll")
                    .update(Height.class, (h, t) -> new Height(h.metres() + t.randomFloat() * t.randomInt(9)));
            plain.step(3);
            schedule.step(3);

            assertThat(schedule.explain()).doesNotContain("not lifted");
            List<Height> expected = new ArrayList<>();
            plainWorld.select(Query.all()).forEach(Height.class, (_, height) -> expected.add(height));
            assertThat(values(Height.class)).isEqualTo(expected).doesNotHaveDuplicates();
        }
    }

    @Test
    void aTypeMayBeBothWrittenAndRead() {
        world.spawnMany(ROWS, Height.class, i -> new Height(i));
        schedule.system("twice").update(Height.class, Height.class, (a, b, _) -> new Height(a.metres() + b.metres()));
        schedule.advance(1);
        assertThat(values(Height.class))
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToObj(i -> new Height(2f * i))
                        .toList());
    }

    @Test
    void referencesBesideLiftedFieldsStayInPlace() {
        world.spawnMany(ROWS, Labelled.class, i -> new Labelled("n" + i, i));
        schedule.system("count").update(Labelled.class, (l, _) -> new Labelled(l.label(), l.count() + 1));
        schedule.advance(1);
        assertThat(schedule.explain()).doesNotContain("not lifted");
        assertThat(values(Labelled.class))
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToObj(i -> new Labelled("n" + i, i + 1))
                        .toList());
    }

    @Test
    void aMissingResourceFailsOnlyIfTheLambdaAsksForItAndThenRollsBack() {
        world.spawnMany(ROWS, Height.class, i -> new Height(i));
        schedule.system("blow")
                .readsResource(Wind.class)
                .update(
                        Height.class,
                        (h, tick) -> new Height(h.metres()
                                + (h.metres() < ROWS
                                        ? 1
                                        : tick.resource(Wind.class).speed().value())));
        schedule.advance(1);
        List<Height> before = values(Height.class);

        assertThatThrownBy(() -> schedule.advance(1)).hasMessageContainingAll("blow", "Wind");
        assertThat(values(Height.class)).isEqualTo(before);

        world.resources().set(new Wind(new Speed(100)));
        schedule.advance(1);
        assertThat(values(Height.class)).startsWith(new Height(2)).endsWith(new Height(ROWS + 100));
    }
}
