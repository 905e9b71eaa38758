package dev.colonnade.spark;

import dev.colonnade.core.Component;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import java.util.function.DoublePredicate;
import java.util.random.RandomGenerator;

/** A model over a grid that uses all that crosses a border: searches, lookups, commands, events, reductions and states. */
record Brawl(int agents, boolean wraps) implements ShardedModel {
    record Id(long value) {}

    record Place(double x, double y) {}

    record Strength(double value) {}

    record Pressure(double value) {}

    record Marked(long by) {}

    record Name(String text) {}

    record Hit(Entity attacker, Entity target, double force) {}

    record Total(double value) {}

    record Strongest(double value) {}

    record Hits(long value) {}

    record History(double digest) {}

    enum Mood {
        CALM,
        WILD
    }

    static final double SIDE = 100;
    static final DoubleField X = Component.of(Place.class).doubleField("x");
    static final DoubleField Y = Component.of(Place.class).doubleField("y");

    private static final DoubleField STRENGTH = Component.of(Strength.class).doubleField("value");
    private static final StateMachine<Mood> MOOD = StateMachine.of(Mood.class);
    private static final Reduction.OfDouble<Total> TOTAL = Reduction.OfDouble.sum(Total.class, Total::new);
    private static final Reduction.OfDouble<Strongest> STRONGEST =
            Reduction.OfDouble.max(Strongest.class, Strongest::new);
    private static final Reduction.OfLong<Hits> HITS = Reduction.OfLong.sum(Hits.class, Hits::new);

    @Override
    public double halo() {
        return 5;
    }

    @Override
    public void install(Schedule schedule) {
        World world = schedule.world();
        world.define(
                Component.of(Id.class).asIdentity(), Component.of(Marked.class).sparse(), Name.class);
        world.resources().set(new History(0));
        States states = States.install(schedule, MOOD);
        Grid.Builder axes = Grid.builder(world).wrappedAxis(X, 0, SIDE);
        Grid grid = (wraps ? axes.wrappedAxis(Y, 0, SIDE) : axes.axis(Y, 0, SIDE))
                .cellSize(2)
                .carry(STRENGTH)
                .build();
        schedule.keepCurrent(grid);
        // It comes first, so its events have waited through a hand-over, and perhaps in a snapshot.
        schedule.system("suffer").readsEvents(Hit.class).run(frame -> {
            double digest = frame.resource(History.class).digest();
            for (Hit hit : frame.events(Hit.class)) {
                digest = digest * 0.99 + hit.force();
                frame.commands()
                        .update(hit.target(), Strength.class, old -> new Strength(old.value() * 0.9 - hit.force()));
            }
            frame.setResource(new History(digest));
            frame.commands()
                    .spawnLater(new Place(1, frame.randomDouble(0, SIDE)), new Strength(digest), new Pressure(0));
        });
        schedule.system("press").readsResource(Grid.class).update(Pressure.class, Place.class, (_, place, _) -> {
            double sum = 0;
            for (var near = grid.cursor().within(place.x(), place.y(), 4); near.next(); ) {
                sum = sum * 0.5 + near.get(STRENGTH) * near.dy();
            }
            return new Pressure(sum);
        });
        schedule.system("move").update(Place.class, Pressure.class, (place, pressure, tick) -> {
            double y = place.y() + tick.randomDouble(-1, 1) + (pressure.value() > 0 ? 1 : -1);
            return new Place(place.x(), wraps ? y - SIDE * Math.floor(y / SIDE) : y);
        });
        schedule.system("fight")
                .concurrent()
                .readsResource(Grid.class)
                .looksUp(Pressure.class)
                .emits(Hit.class)
                .reduces(HITS)
                .forEach(Id.class, Place.class, (self, id, place, frame) -> {
                    for (var near = grid.cursor().within(place.x(), place.y(), 3); near.next(); ) {
                        Entity other = near.entity();
                        switch (frame.randomInt(40)) {
                            case 0 -> frame.commands().despawn(other);
                            case 1 ->
                                frame.commands().spawnLater(place, new Strength(1), new Pressure(0), new Name("heir"));
                            case 2, 3, 4, 5, 6, 7, 8, 9 -> frame.commands().set(other, new Marked(id.value()));
                            case 10, 11 -> frame.commands().remove(other, Marked.class);
                            case 12 -> states.request(MOOD, frame.chance(0.5) ? Mood.CALM : Mood.WILD);
                            case 13, 14, 15, 16 -> {
                                frame.emit(new Hit(
                                        self,
                                        other,
                                        Math.sin(
                                                frame.get(other, Pressure.class).value())));
                                frame.count(HITS);
                            }
                            default -> {}
                        }
                    }
                });
        schedule.system("rage")
                .runIf(MOOD.is(Mood.WILD))
                .update(Strength.class, (old, _) -> new Strength(old.value() + 1));
        schedule.system("boast")
                .concurrent()
                .readsEvents(Hit.class)
                .readsResource(Grid.class)
                .writes(Pressure.class)
                .forEach((self, frame) -> {
                    for (Hit hit : frame.events(Hit.class)) {
                        if (hit.attacker().equals(self)) {
                            frame.set(self, new Pressure(hit.force()));
                        }
                    }
                });
        schedule.system("weigh")
                .concurrent()
                .reduces(TOTAL, STRONGEST)
                .forEach(Strength.class, (_, strength, frame) -> {
                    frame.reduce(TOTAL, strength.value());
                    frame.reduce(STRONGEST, strength.value());
                });
    }

    @Override
    public void populate(World world, DoublePredicate isHere) {
        RandomGenerator random = world.newRandom("agents");
        for (int i = 0; i < agents; i++) {
            // They crowd the start of the axis, which gives a resumed run a load to balance.
            Place place = new Place(random.nextDouble(20), SIDE * random.nextDouble() * random.nextDouble(0.5, 1));
            world.spawn(new Id(i), place, new Strength(random.nextDouble()), new Pressure(0));
        }
    }
}
