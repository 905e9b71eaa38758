package dev.colonnade.explorer;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Link;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.Pushdown;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** The program whose page {@code page.test.js} drives. It prints the address, and ends with its standard input. */
public final class Galaxy {
    enum Season {
        SPRING,
        SUMMER,
        WINTER
    }

    enum Kind {
        DWARF,
        GIANT,
        PULSAR
    }

    enum Order {
        PATROL,
        TRADE
    }

    record Position(float x, float y) {}

    record Orbit(float radius, float turn) {}

    record Light(int catalogue, float heat) {}

    record Age(int frames) {}

    record Name(String text) {}

    record Ship() {}

    record Star(Position position, Orbit orbit, Light light, Age age, Kind kind) implements Bundle {}

    private static final int STARS = 1_000_000;
    private static final Link<Void> ROUTE = Link.of("route");

    private Galaxy() {}

    public static void main(String[] args) throws InterruptedException {
        try (var world = World.create();
                var schedule = Schedule.builder(world).threads(2).build()) {
            populate(schedule);
            Explorer explorer = Explorer.builder(schedule).editable().start();
            IO.println(explorer.address());
            Thread input = Thread.startVirtualThread(() -> {
                var _ = IO.readln();
                explorer.close();
            });
            while (input.isAlive()) {
                schedule.step(1);
                Thread.sleep(Duration.ofMillis(15));
            }
        }
    }

    private static void populate(Schedule schedule) {
        World world = schedule.world();
        world.define(Component.of(Light.class)
                .validatedBy(
                        light -> light.heat() < 0 ? List.of(new Issue("heat", "is below absolute zero")) : List.of()));
        RandomGenerator random = world.newRandom("stars");
        world.spawnMany(STARS, Star.class, i -> star(i, random));
        States.install(schedule, StateMachine.of(Season.class));
        var orders = Pushdown.builder(Ship.class, Order.class)
                .startingIn(Order.PATROL)
                .install(schedule);
        Entity flagship = world.spawn(new Ship(), new Name("<img src=x onerror=alert(1)>"));
        orders.push(flagship, Order.TRADE);
        for (int i = 0; i < 3; i++) {
            Entity escort = world.spawn(new Ship(), new Name("escort " + i));
            world.hierarchy().attach(escort, flagship);
            world.links(ROUTE).add(flagship, escort);
        }
        schedule.system("orbit").group("motion").update(Position.class, Orbit.class, (p, orbit, _) -> {
            float x = p.x() - orbit.turn() * p.y();
            return new Position(x, p.y() + orbit.turn() * x);
        });
        schedule.system("age").group("time").update(Age.class, (age, _) -> new Age(age.frames() + 1));
        schedule.system("</script>")
                .update(Name.class, (name, _) -> new Name(name.text().intern()));
        schedule.warmUp();
    }

    private static Star star(int number, RandomGenerator random) {
        float radius = (float) Math.abs(random.nextGaussian(0, 30));
        double angle =
                Math.PI * (number % 2) + 2.6 * Math.log(radius + 2) + random.nextGaussian(0, 0.2 + 3 / (radius + 1));
        return new Star(
                new Position((float) (radius * Math.cos(angle)), (float) (radius * Math.sin(angle))),
                new Orbit(radius, 0.002f),
                new Light(number, (float) random.nextGaussian(9000 - 40 * radius, 300)),
                new Age(0),
                number % 50 == 0 ? Kind.PULSAR : number % 5 == 0 ? Kind.GIANT : Kind.DWARF);
    }
}
