package dev.colonnade.spark;

import dev.colonnade.core.Component;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.function.DoublePredicate;
import java.util.random.RandomGenerator;

/** A model over a lattice, whose grass spreads, and whose sheep wander, graze and push each other. */
record Pasture(int agents, boolean wraps, boolean solid) implements ShardedModel {
    record Id(long value) {}

    record Square(int x, int y, int z) {}

    record Grass(double height) {}

    record Pushed(long by) {}

    private static final int WIDTH = 4;
    private static final int LENGTH = 31;

    @Override
    public double halo() {
        return 2;
    }

    @Override
    public void install(Schedule schedule) {
        schedule.world().define(Component.of(Id.class).asIdentity(), Pushed.class);
        Component<Square> square = Component.of(Square.class);
        Lattice.Builder axes =
                Lattice.builder(schedule.world()).wrappedAxis(WIDTH).cells(Grass.class);
        if (solid) {
            axes.axis(2).agents(square.intField("x"), square.intField("y"), square.intField("z"));
        } else {
            axes.agents(square.intField("x"), square.intField("y"));
        }
        Lattice lattice = (wraps ? axes.wrappedAxis(LENGTH) : axes.axis(LENGTH)).build();
        schedule.system("spread")
                .readsResource(Lattice.class)
                .update(Grass.class, Coordinates.class, (grass, at, tick) -> {
                    int next = wraps ? 1 + (solid ? at.z() : at.y()) : Math.max(0, (solid ? at.z() : at.y()) - 2);
                    Grass beside = solid
                            ? lattice.get(at.x(), at.y(), next, Grass.class)
                            : lattice.get(at.x(), next, Grass.class);
                    return new Grass(0.5 * (grass.height() + beside.height()) + tick.randomDouble());
                });
        schedule.system("wander").readsResource(Lattice.class).update(Square.class, (at, tick) -> {
            Coordinates to = (solid ? lattice.moore(at.x(), at.y(), at.z(), 1) : lattice.moore(at.x(), at.y(), 1))
                    .randomCell(tick.random())
                    .orElseThrow();
            return new Square(to.x(), to.y(), to.z());
        });
        schedule.system("graze")
                .concurrent()
                .readsResource(Lattice.class)
                .forEach(Id.class, Square.class, (_, id, at, frame) -> {
                    var around = solid ? lattice.moore(at.x(), at.y(), at.z(), 1) : lattice.moore(at.x(), at.y(), 1);
                    around.randomAgent(frame.random())
                            .ifPresent(other -> frame.commands().set(other, new Pushed(id.value())));
                    var cell = solid ? lattice.cell(at.x(), at.y(), at.z()) : lattice.cell(at.x(), at.y());
                    frame.commands().set(cell, new Grass(around.count() + frame.randomDouble()));
                });
    }

    @Override
    public void populate(World world, DoublePredicate isHere) {
        RandomGenerator random = world.newRandom("pasture");
        world.resources().get(Lattice.class).fill(_ -> new Grass(random.nextDouble()));
        for (int i = 0; i < agents; i++) {
            int x = random.nextInt(WIDTH);
            int along = random.nextInt(LENGTH);
            if (isHere.test(along)) {
                world.spawn(new Id(i), solid ? new Square(x, i % 2, along) : new Square(x, along, 0));
            }
        }
    }
}
