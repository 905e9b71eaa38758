package dev.colonnade.examples.models;

import dev.colonnade.core.Component;
import dev.colonnade.core.Lattice;
import dev.colonnade.scheduler.Schedule;
import java.util.SplittableRandom;

/** On a torus, sheep eat grass, wolves eat sheep, and the grass grows back. */
public record WolfSheep(int side, int sheep, int wolves, double sheepBreeding, double wolfBreeding, int regrowth) {
    record Sheep(int x, int y, double energy) {}

    record Wolf(int x, int y, double energy) {}

    record Grass(int countdown) {}

    void install(Schedule schedule, SplittableRandom r) {
        var world = schedule.world();
        var position = Component.of(Sheep.class);
        var torus = Lattice.builder(world).wrappedAxis(side).wrappedAxis(side).cells(Grass.class);
        var land = torus.agents(position.intField("x"), position.intField("y")).build();
        land.fill(_ -> new Grass(r.nextBoolean() ? 0 : 1 + r.nextInt(regrowth)));
        world.spawnMany(sheep, Sheep.class, _ -> new Sheep(r.nextInt(side), r.nextInt(side), r.nextDouble(1, 10)));
        world.spawnMany(wolves, Wolf.class, _ -> new Wolf(r.nextInt(side), r.nextInt(side), r.nextDouble(1, 26)));

        schedule.system("graze").shuffled().forEach(Sheep.class, (self, ewe, frame) -> {
            var to = land.moore(ewe.x(), ewe.y(), 1).randomCell(frame.random()).orElseThrow();
            boolean grown = land.get(to.x(), to.y(), Grass.class).countdown() == 0;
            if (grown) frame.set(land.cell(to.x(), to.y()), new Grass(regrowth));
            double energy = ewe.energy() - 1 + (grown ? 5 : 0);
            boolean breeds = energy >= 1 && frame.chance(sheepBreeding);
            var moved = new Sheep(to.x(), to.y(), breeds ? energy / 2 : energy);
            if (energy < 1) frame.commands().despawn(self);
            else frame.set(self, moved);
            if (breeds) frame.commands().spawnLater(moved);
        });
        schedule.system("hunt").afterCommands().shuffled().forEach(Wolf.class, (self, wolf, frame) -> {
            var to =
                    land.moore(wolf.x(), wolf.y(), 1).randomCell(frame.random()).orElseThrow();
            var prey = land.at(to.x(), to.y()).randomAgent(frame.random());
            prey.ifPresent(frame.commands()::despawn);
            double energy = wolf.energy() - 1 + (prey.isPresent() ? 13 : 0);
            boolean breeds = energy >= 0 && frame.chance(wolfBreeding);
            var moved = new Wolf(to.x(), to.y(), breeds ? energy / 2 : energy);
            if (energy < 0) frame.commands().despawn(self);
            else frame.set(self, moved);
            if (breeds) frame.commands().spawnLater(moved);
        });
        schedule.system("grow").update(Grass.class, (grass, _) -> new Grass(Math.max(grass.countdown() - 1, 0)));
    }
}
