package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.require;
import static dev.colonnade.bench.soak.Broken.requireEqual;

import dev.colonnade.core.Component;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Frame;

/** The soak's lattice. Goats walk, replace each other and wear the ground, which workers shift by a cell each frame. */
final class Pasture {
    record Goat(int x, int y) {}

    record Ground(int wear) {}

    private final Colony colony;
    private final Lattice land;

    /** The number of goats, and the side of the lattice. */
    private final int size;

    Pasture(Colony colony) {
        this.colony = colony;
        this.size = 3 + (int) Math.sqrt(colony.population / 50.0);
        Component<Goat> goat = Component.of(Goat.class);
        Lattice lattice = Lattice.builder(colony.world)
                .wrappedAxis(size)
                .wrappedAxis(size)
                .agents(goat.intField("x"), goat.intField("y"))
                .cells(Ground.class)
                .build();
        this.land = lattice;
        land.fill(_ -> new Ground(0));
        colony.world.spawnMany(size, Goat.class, i -> new Goat(i, 0));
        colony.schedule.system("graze").shuffled().forEach(Goat.class, this::graze);
        colony.schedule
                .system("shift")
                .readsResource(Lattice.class)
                .update(Ground.class, Coordinates.class, (_, at, _) -> lattice.get(at.x() + 1, at.y(), Ground.class));
    }

    /** Returns how many entities it adds to the world. */
    int entities() {
        return size * size + size;
    }

    void audit() {
        World world = colony.world;
        requireEqual(land.moore(0, 0, size).withCentre().count(), size, "goats", "the lattice");
        world.select(Query.all())
                .forEach(
                        Goat.class,
                        (goat, at) -> require(land.at(at.x(), at.y()).agents().contains(goat), "a goat is lost"));
        world.select(Query.all()).forEach(Coordinates.class, Ground.class, (cell, at, ground) -> {
            requireEqual(land.cell(at.x(), at.y()), cell, "entity", at);
            requireEqual(land.get(at.x(), at.y(), Ground.class), ground, "ground", at);
        });
    }

    private void graze(Entity self, Goat goat, Frame frame) {
        Coordinates to =
                land.moore(goat.x(), goat.y(), 1).randomCell(frame.random()).orElseThrow();
        frame.set(self, new Goat(to.x(), to.y()));
        frame.set(
                land.cell(to.x(), to.y()),
                new Ground(land.get(to.x(), to.y(), Ground.class).wear() + 1));
        land.vonNeumann(to.x(), to.y(), 2).randomAgent(frame.random()).ifPresent(rival -> {
            Coordinates free = land.randomEmpty(frame.random()).orElseThrow();
            frame.commands().despawn(rival);
            frame.commands().spawnLater(new Goat(free.x(), free.y()));
        });
        if (!colony.victim.equals(Entity.NONE)) {
            throw new Systems.Sabotage();
        }
    }
}
