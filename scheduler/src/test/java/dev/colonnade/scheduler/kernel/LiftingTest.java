package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.ForEach;
import dev.colonnade.scheduler.Tick;
import dev.colonnade.scheduler.Update;
import dev.colonnade.scheduler.kernel.Samples.Box;
import dev.colonnade.scheduler.kernel.Samples.Circle;
import dev.colonnade.scheduler.kernel.Samples.Dot;
import dev.colonnade.scheduler.kernel.Samples.Figure;
import dev.colonnade.scheduler.kernel.Samples.Mode;
import dev.colonnade.scheduler.kernel.Samples.Narrow;
import dev.colonnade.scheduler.kernel.Samples.Vec;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The shapes of code that lift, beyond what {@link DifferentialTest} generates. */
class LiftingTest {
    private static final FloatField X = Component.of(Vec.class).floatField("x");

    record Place(Vec at) {
        static final Place ORIGIN = new Place(new Vec(0, 0));

        Place(Place old, Vec speed, Tick tick) {
            this(old.at.plus(speed.times(tick.dt())));
        }

        Place moved(Vec speed, Tick tick) {
            return new Place(this, speed, tick);
        }
    }

    record Pair(Place place, Mode mode) implements Bundle {}

    record Gravity(Vec pull, boolean on, Mode mode) {}

    record Wells(List<Vec> all) {}

    record Scale(float factor) implements Update.Of1<Vec> {
        @Override
        public Vec apply(Vec v, Tick tick) {
            return v.times(factor);
        }
    }

    record Named(String name, int count) {}

    record Link(Entity entity, int index) {}

    record Whole(long value, float single, double real) {}

    record Collider(Figure figure) {}

    enum Gait {
        WALK {
            @Override
            float pace(float speed) {
                return speed + 1;
            }
        },
        RUN {
            @Override
            float pace(float speed) {
                return speed * 3;
            }
        };

        abstract float pace(float speed);
    }

    static class Tuning {
        float gain() {
            return 2;
        }
    }

    private float strength = 3;

    private Vec push(Vec v, Tick tick) {
        return v.times(strength * tick.alpha());
    }

    private static Vec swap(Vec v, Tick tick) {
        return new Vec(v.y() + tick.dt(), v.x());
    }

    private static <A> Twins update(Class<A> a, Update.Of1<A> body) {
        return Twins.of(body, a);
    }

    private static <A, B> Twins update(Class<A> a, Class<B> b, Update.Of2<A, B> body) {
        return Twins.of(body, a, b);
    }

    /** Asserts that a system lifts, and that by its last frame no row needs the lambda. */
    private static void assertNeedsNoLambda(Twins twins) {
        assertThat(twins.assertLifts().explanations().getLast()).doesNotContain("called the lambda");
    }

    @Test
    void everyKindOfMethodReferenceLifts() {
        assertNeedsNoLambda(update(Vec.class, LiftingTest::swap));
        assertNeedsNoLambda(update(Vec.class, this::push));
        assertNeedsNoLambda(update(Place.class, Vec.class, Place::moved));
        assertNeedsNoLambda(update(Place.class, Vec.class, Place::new));
    }

    @Test
    void aRecordThatImplementsTheInterfaceLiftsWithItsOwnFields() {
        assertNeedsNoLambda(update(Vec.class, new Scale(2)));
        assertNeedsNoLambda(update(Vec.class, new Scale(-5)));
    }

    @Test
    void aMutableFieldIsReadAgainForEveryRun() {
        assertNeedsNoLambda(update(Vec.class, this::push).beforeFrame((_, frame) -> strength = 7 - 11 * frame));
    }

    @Test
    @SuppressWarnings("EnumOrdinal") // As users write it.
    void bundlesAndEnumComponentsLift() {
        assertNeedsNoLambda(update(
                Pair.class,
                Vec.class,
                (pair, v, tick) -> new Pair(pair.place().moved(v, tick), v.x() > 0 ? Mode.RUN : pair.mode())));
        assertNeedsNoLambda(update(
                Mode.class, (mode, _) -> Mode.values()[mode.compareTo(Mode.RUN) < 0 ? mode.ordinal() + 1 : 0]));
    }

    @Test
    void anEnumWhoseConstantsHaveBodiesLifts() {
        assertNeedsNoLambda(update(Vec.class, Gait.class, (v, gait, _) -> new Vec(gait.pace(v.x()), v.y())));
    }

    @Test
    void aMethodThatCouldBeOverriddenLiftsUnlessItIs() {
        Function<Tuning, Twins> tuned = tuning -> update(Vec.class, (v, _) -> v.times(tuning.gain()));
        assertNeedsNoLambda(tuned.apply(new Tuning()));
        Tuning louder = new Tuning() {
            @Override
            float gain() {
                return 11;
            }
        };
        assertThat(tuned.apply(louder).assertSame().explanations().getLast()).contains("a subclass may override");
    }

    @Test
    void aRecordsOwnEqualsLifts() {
        assertNeedsNoLambda(update(Place.class, Vec.class, (p, v, _) -> {
            Place rounded = new Place(new Vec(Math.signum(v.x()), 0));
            return rounded.equals(Place.ORIGIN) ? p : rounded;
        }));
    }

    @Test
    @SuppressWarnings("JdkObsolete") // It stands for a list of any other class.
    void aLoopCarriesRecordsAndTheBestElementSoFar() {
        Update.Of1<Place> nearest = (p, tick) -> {
            Place sum = Place.ORIGIN;
            Vec best = null;
            for (Vec well : tick.resource(Wells.class).all()) {
                sum = new Place(sum.at().plus(well.times(p.at().y())));
                if (best == null || Math.abs(well.x() - p.at().x()) < Math.abs(best.x() - p.at().x())) {
                    best = well;
                }
            }
            return best == null ? sum : new Place(sum.at().plus(best));
        };
        List<Vec> wells = List.of(new Vec(1, 2), new Vec(-3, 4), new Vec(8, -1));
        assertNeedsNoLambda(wells(nearest, frame -> new ArrayList<>(wells.subList(0, (frame + 1) % 3 * 3 / 2))));
        assertNeedsNoLambda(wells(nearest, _ -> wells));
        assertThat(wells(nearest, _ -> new LinkedList<>(wells))
                        .assertSame()
                        .explanations()
                        .getLast())
                .contains("a list of an unknown class");
    }

    @Test
    void theRowsThatLeaveALoopEarlyGetTheLambdasResult() {
        wells(
                        (p, tick) -> {
                            for (Vec well : tick.resource(Wells.class).all()) {
                                if (well.x() > p.at().x() + 1e12f) {
                                    return new Place(well);
                                }
                            }
                            return new Place(p.at().times(2));
                        },
                        _ -> List.of(new Vec(1, 2), new Vec(1e9f, 4)))
                .assertLifts();
    }

    @Test
    void aLongLoopWithAConstantCountLiftsAndDrawsInEachPass() {
        assertNeedsNoLambda(update(Vec.class, (v, tick) -> {
                    float x = v.x();
                    float y = v.y();
                    int pass = 0;
                    do {
                        float old = x;
                        x = y;
                        y = old > 0 ? old - tick.randomFloat() : 1;
                    } while (++pass < 15);
                    return new Vec(x, y);
                })
                .rows(40));
    }

    @Test
    void aResourceLifts() {
        assertNeedsNoLambda(withGravity(new Vec(1, -9.8f), (v, tick) -> {
            Gravity gravity = tick.resource(Gravity.class);
            return gravity.on() && gravity.mode() != Mode.IDLE ? v.plus(gravity.pull()) : v;
        }));
    }

    @Test
    void aNullFailsOnlyTheRowsThatUseIt() {
        assertNeedsNoLambda(withGravity(
                null, (v, tick) -> v.x() == 12345 ? tick.resource(Gravity.class).pull() : v.times(2)));
        assertThat(withGravity(
                                null,
                                (v, tick) ->
                                        v.x() > 0 ? tick.resource(Gravity.class).pull() : v)
                        .assertLifts()
                        .failed())
                .isTrue();
    }

    @Test
    void aReferenceCanBeHandedOnLookedAtAndRarelyChanged() {
        assertNeedsNoLambda(update(Named.class, (n, _) -> n.name() != null ? new Named(n.name(), n.count() - 1) : n));
        update(Named.class, (n, _) -> new Named(n.count() == 7 ? "seven" : n.name(), n.count() + 1))
                .assertLifts();
    }

    @Test
    void aPatternSwitchOnAComponentsSealedFieldLifts() {
        assertNeedsNoLambda(Twins.of(
                        (Update.Of2<Vec, Entity>) (v, self, tick) -> switch (tick.get(self, Collider.class)
                                .figure()) {
                            case Circle(float radius) when radius > v.x() -> v.times(radius);
                            case Circle _ -> v;
                            case Box box -> v.plus(box.size());
                            case Dot _ -> new Vec(0, 1);
                        },
                        Vec.class,
                        Entity.class)
                .declaring(system -> system.reads(Collider.class))
                .beforeFrame(LiftingTest::giveColliders));
    }

    @Test
    void storedEntitiesAndTheRowsOwnHandleLift() {
        assertNeedsNoLambda(update(
                Link.class,
                Entity.class,
                (link, own, _) -> new Link(
                        link.entity().index() % 3 == 0 ? own : link.entity(),
                        link.entity().equals(Entity.NONE) ? own.index() : own.generation())));
    }

    @Test
    void oneEntityThatAllRowsLookUpIsReadOncePerRun() {
        Entity first = Entity.fromLong(1L << 32);
        var outcome = update(Place.class, (p, tick) -> new Place(p.at().times(tick.get(first, X))))
                .with(Vec.class, 1)
                .declaring(system -> system.looksUp(Vec.class))
                .assertLifts();
        assertThat(outcome.failed()).isFalse();
        assertThat(outcome.explanations()).noneMatch(text -> text.contains("lookup"));
    }

    @Test
    void aFieldOfEveryTypeIsLookedUpUnboxed() {
        record Small(short half, byte tiny, char letter, boolean on, Entity other, Mode mode) {}
        var small = Component.of(Small.class);
        var half = small.shortField("half");
        var tiny = small.byteField("tiny");
        var letter = small.charField("letter");
        var on = small.booleanField("on");
        var other = small.entityField("other");
        var mode = small.enumField("mode", Mode.class);
        var outcome = update(Link.class, (link, tick) -> {
                    Entity e = link.entity();
                    if (!tick.isAlive(e)) {
                        return link;
                    }
                    var byField = new Small(
                            tick.get(e, half),
                            tick.get(e, tiny),
                            tick.get(e, letter),
                            tick.get(e, on),
                            tick.get(e, other),
                            tick.get(e, mode));
                    if (!byField.equals(tick.get(e, Small.class))) {
                        throw new IllegalStateException("The fields are not the record's.");
                    }
                    return new Link(byField.other(), byField.half() + byField.tiny() + byField.letter());
                })
                .with(Small.class, 1)
                .declaring(system -> system.looksUp(Small.class))
                .assertLifts();
        assertThat(outcome.failed()).isFalse();
    }

    @Test
    void anUndeclaredLookupFailsAsItDoesInTheLambda() {
        assertThat(update(
                                Link.class,
                                (link, tick) -> new Link(link.entity(), tick.has(link.entity(), Vec.class) ? 1 : 0))
                        .with(Vec.class, 1)
                        .assertLifts()
                        .failed())
                .isTrue();
    }

    @Test
    void castsBetweenLongsAndFloatingPointRoundAndSaturateAsInJava() {
        assertNeedsNoLambda(update(
                        Whole.class,
                        (w, _) -> new Whole(
                                (long) w.real() + 31 * (long) w.single(), (float) w.value(), (double) w.value()))
                .rows(1500));
    }

    @Test
    void aWideBranchThatNoRowOfAStripTakesIsSkipped() {
        Update.Of1<Narrow> rare = (n, tick) -> {
            boolean due = n.i() == 7 && tick.step() == 1;
            Vec next = due ? new Vec(tick.randomFloat(), n.f()) : n.v();
            return new Narrow(
                    n.v().x(), n.i(), n.z(), due ? (byte) tick.randomInt(9) : n.b(), n.s(), n.c(), n.m(), next);
        };
        assertThat(update(Narrow.class, rare).rows(1200).assertLifts().explanations())
                .allMatch(text -> text.contains("if needed"));
    }

    @Test
    void rowsThatWriteAnArraySeeWhatEarlierRowsWrote() {
        assertNeedsNoLambda(Twins.capturing(
                seen -> (ForEach.Of1<Narrow>) (_, n, _) -> {
                    int pixel = n.i() & 63;
                    if (n.f() > seen.floats()[pixel]) {
                        seen.floats()[pixel] = n.f();
                        seen.ints()[pixel] += n.s();
                    }
                },
                Narrow.class));
    }

    @Test
    void anArrayThatIsReadUnderAnotherNameIsStillReadInOrder() {
        Twins.capturing(
                        seen -> {
                            int[] read = seen.ints();
                            int[] written = seen.ints();
                            return (ForEach.Of1<Narrow>) (_, n, _) -> written[n.i() & 3] = read[n.b() & 3] + n.s();
                        },
                        Narrow.class)
                .assertLifts();
    }

    private static Twins wells(Update.Of1<Place> body, Function<Integer, List<Vec>> byFrame) {
        return update(Place.class, body)
                .declaring(system -> system.readsResource(Wells.class))
                .beforeFrame((world, frame) -> world.resources().set(new Wells(byFrame.apply(frame))));
    }

    private static Twins withGravity(Vec pull, Update.Of1<Vec> body) {
        return update(Vec.class, body)
                .declaring(system -> system.readsResource(Gravity.class))
                .prepared(world -> world.resources().set(new Gravity(pull, true, Mode.RUN)));
    }

    private static void giveColliders(World world, int frame) {
        List<Figure> figures = List.of(new Circle(1), new Box(new Vec(2, 3)), new Dot());
        for (Entity entity : world.select(Query.all()).entities()) {
            world.set(entity, new Collider(figures.get((entity.index() + frame) % 3)));
        }
    }
}
