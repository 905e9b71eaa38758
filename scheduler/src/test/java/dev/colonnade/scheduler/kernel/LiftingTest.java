package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.Tick;
import dev.colonnade.scheduler.Update;
import dev.colonnade.scheduler.kernel.Samples.Mode;
import dev.colonnade.scheduler.kernel.Samples.Vec;
import org.junit.jupiter.api.Test;

/** The shapes of code that lift, beyond the arithmetic of {@link DifferentialTest}. */
class LiftingTest {
    record Place(Vec at) {
        Place(Place old, Vec speed, Tick tick) {
            this(old.at.plus(speed.times(tick.dt())));
        }

        Place moved(Vec speed, Tick tick) {
            return new Place(this, speed, tick);
        }
    }

    record Pair(Place place, Mode mode) implements Bundle {}

    record Gravity(Vec pull, boolean on, Mode mode) {}

    record Scale(float factor) implements Update.Of1<Vec> {
        @Override
        public Vec apply(Vec v, Tick tick) {
            return v.times(factor);
        }
    }

    record Named(String name, int count) {}

    record Target(Entity entity, int index) {}

    record Whole(long value, float single, double real) {}

    private float strength = 3;

    private Vec push(Vec v, Tick tick) {
        return v.times(strength * tick.alpha());
    }

    private static Vec swap(Vec v, Tick tick) {
        return new Vec(v.y() + tick.dt(), v.x());
    }

    @Test
    void everyKindOfMethodReferenceLifts() {
        Oracle.of(Vec.class, LiftingTest::swap).assertLifts();
        Oracle.of(Vec.class, this::push).assertLifts();
        Oracle.of(Place.class, Vec.class, Place::moved).assertLifts();
        Oracle.of(Place.class, Vec.class, Place::new).assertLifts();
    }

    @Test
    void aRecordThatImplementsTheInterfaceLiftsWithItsOwnFields() {
        Oracle.of(Vec.class, new Scale(2)).assertLifts();
        Oracle.of(Vec.class, new Scale(-5)).assertLifts();
    }

    @Test
    void aMutableFieldIsReadAgainForEveryRun() {
        Oracle oracle = Oracle.of(Vec.class, this::push);
        SystemKernel kernel = oracle.kernel(Simd.EAGER);
        oracle.assertAgrees("before", kernel, 1);
        strength = -11;
        oracle.assertAgrees("after", kernel, 1);
    }

    @Test
    void bundlesAndEnumComponentsLift() {
        Oracle.of(
                        Pair.class,
                        Vec.class,
                        (pair, v, tick) -> new Pair(pair.place().moved(v, tick), v.x() > 0 ? Mode.RUN : pair.mode()))
                .assertLifts();
        Oracle.of(Mode.class, (mode, _) -> mode == Mode.IDLE ? Mode.WALK : mode).assertLifts();
    }

    @Test
    void resourcesLift() {
        Oracle.of(Vec.class, (v, tick) -> {
                    Gravity gravity = tick.resource(Gravity.class);
                    return gravity.on() && gravity.mode() != Mode.IDLE ? v.plus(gravity.pull()) : v;
                })
                .with(new Gravity(new Vec(1, -9.8f), true, Mode.RUN))
                .assertLifts();
    }

    @Test
    void anyMathFunctionLiftsOnValuesThatAreTheSameForEveryRow() {
        Oracle.of(Vec.class, (v, tick) -> v.times((float) Math.pow(0.5, tick.dt()) + tick.alpha() % 0.3f))
                .assertLifts();
    }

    @Test
    void recordPatternsLift() {
        Oracle.of(Place.class, (p, _) -> p instanceof Place(Vec(float x, float y)) ? new Place(new Vec(y, x)) : p)
                .assertLifts();
    }

    @Test
    void aReferenceThatIsHandedOnDoesNotStopLifting() {
        Oracle.of(Named.class, (n, _) -> n.count() > 0 ? new Named(n.name(), n.count() - 1) : n)
                .assertLifts();
    }

    @Test
    void storedEntitiesAndTheRowsOwnIndexLift() {
        Oracle.of(
                        Target.class,
                        Entity.class,
                        (target, own, _) -> new Target(
                                target.entity().index() < 0 ? Entity.NONE : target.entity(),
                                target.entity().equals(Entity.NONE)
                                        ? own.index()
                                        : target.entity().generation()))
                .assertLifts();
    }

    @Test
    void randomNumbersCountOnlyTheDrawsOfTheBranchTaken() {
        Oracle.of(Vec.class, (v, tick) -> new Vec(v.x() > 0 ? tick.randomFloat() : 0, (float) tick.randomInt(1000)))
                .assertLifts();
    }

    @Test
    void castsBetweenLongsAndFloatingPointRoundAndSaturateAsInJava() {
        Oracle oracle = Oracle.of(
                Whole.class,
                (w, _) -> new Whole((long) w.real() + 31 * (long) w.single(), (float) w.value(), (double) w.value()));
        for (int seed = 0; seed < 50; seed++) {
            oracle.assertAgrees("seed " + seed, oracle.kernel(Simd.EAGER), seed);
        }
    }

    static final class Log {
        static boolean initialised;

        private Log() {}
    }

    static final class Lazy {
        static {
            Log.initialised = true;
        }

        private Lazy() {}

        static Vec twice(Vec v) {
            return v.plus(v);
        }
    }

    @Test
    void aClassIsInitialisedByTheFirstRunWithRowsAndNotBefore() {
        Oracle oracle = Oracle.of(Vec.class, (v, _) -> Lazy.twice(v));
        SystemKernel kernel = oracle.kernel(Simd.EAGER);
        kernel.prepare(oracle.tick(), 0, 0);
        assertThat(Log.initialised).isFalse();
        kernel.prepare(oracle.tick(), 0, 1);
        assertThat(Log.initialised).isTrue();
    }

    @Test
    void aNullThatTheLambdaMayNeverTouchLeavesTheRunToTheLambda() {
        Oracle oracle = Oracle.of(
                        Vec.class,
                        (v, tick) -> v.x() > 0 ? tick.resource(Gravity.class).pull() : v)
                .with(new Gravity(null, true, Mode.RUN));
        SystemKernel kernel = oracle.kernel(Simd.EAGER);
        assertThat(kernel.prepare(oracle.tick(), 0, 1)).isFalse();
        assertThat(kernel.describe()).endsWith("pull is null");

        oracle.with(new Gravity(new Vec(1, 2), true, Mode.RUN)).assertAgrees("once it is set", kernel, 1);
    }
}
