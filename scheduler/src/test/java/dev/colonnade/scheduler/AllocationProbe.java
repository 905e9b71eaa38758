package dev.colonnade.scheduler;

import com.sun.management.ThreadMXBean;
import dev.colonnade.core.Bundle;
import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Consumer;

/**
 * Prints the bytes that each operation allocates per entity once it is warm. With the argument "crowded", other types
 * have hooks and a validator, and those are in use.
 */
final class AllocationProbe {
    private static final int ENTITIES = 4000;
    private static final int MOST_ROUNDS = 400;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    enum Mood {
        CALM,
        ANGRY
    }

    record Position(float x, float y, float z) {}

    record Velocity(float x, float y, float z) {}

    record Health(int points, Mood mood) {}

    record Mass(double kilograms) {}

    record Name(String text) {}

    record Tag() {}

    record Shield(int strength) {}

    record Burning(int frames) {}

    record Hooked(int value) {}

    record Checked(int value) {}

    record Body(Position position, Velocity velocity) implements Bundle {}

    record Fighter(Body body, Health health, Mass mass, Name name) implements Bundle {}

    record Armed(Shield shield, Burning burning) implements Bundle {}

    // The JIT cannot tell the classes in an array of several, so records made there are the caller's own cost.
    private static final Position POSITION = new Position(1, 2, 3);
    private static final Velocity VELOCITY = new Velocity(4, 5, 6);
    private static final Health HEALTH = new Health(7, Mood.CALM);
    private static final Mass MASS = new Mass(8);
    private static final Name NAME = new Name("nine");
    private static final Object[] SEVEN = {POSITION, VELOCITY, HEALTH, MASS, NAME, new Tag(), new Burning(1)};

    private static final FloatField Y = Component.of(Position.class).floatField("y");
    private static final IntField FRAMES = Component.of(Burning.class).intField("frames");

    private final World world = World.create();
    private final CommandBuffer commands = world.newCommandBuffer();
    private final long[] handles = new long[ENTITIES];
    private final boolean crowded;
    private float sum;

    private AllocationProbe(boolean crowded) {
        this.crowded = crowded;
        world.define(Component.of(Burning.class).sparse());
        if (crowded) {
            world.define(Component.of(Checked.class).validatedBy(_ -> List.of()));
            world.hooks().onAdd(Hooked.class, (_, hooked) -> sum += hooked.value());
            world.hooks().onRemove(Hooked.class, (_, hooked) -> sum -= hooked.value());
        }
    }

    public static void main(String[] arguments) {
        AllocationProbe probe = new AllocationProbe(arguments[0].equals("crowded"));
        probe.spawns();
        probe.edits();
        probe.commands();
        probe.systems();
    }

    private void spawns() {
        measureSpawns("spawn one", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = world.spawn(new Position(i, 0, 0)).toLong();
            }
        });
        measureSpawns("spawn two", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = world.spawn(new Position(i, 0, 0), new Velocity(0, i, 0))
                        .toLong();
            }
        });
        measureSpawns("spawn three", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = world.spawn(new Position(i, 0, 0), new Velocity(0, i, 0), new Health(i, Mood.CALM))
                        .toLong();
            }
        });
        measureSpawns("spawn four", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = world.spawn(
                                new Position(i, 0, 0), new Velocity(0, i, 0), new Health(i, Mood.CALM), new Mass(i))
                        .toLong();
            }
        });
        measureSpawns("spawn five", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = world.spawn(
                                new Position(i, 0, 0),
                                new Velocity(0, i, 0),
                                new Health(i, Mood.CALM),
                                new Mass(i),
                                new Name("x"))
                        .toLong();
            }
        });
        measureSpawns("spawn six", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = world.spawn(
                                new Position(i, 0, 0),
                                new Velocity(0, i, 0),
                                new Health(i, Mood.CALM),
                                new Mass(i),
                                new Name("x"),
                                new Burning(i))
                        .toLong();
            }
        });
        measureSpawns("spawn seven", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = world.spawn(SEVEN).toLong();
            }
        });
        measureSpawns("spawn a bundle of five", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = world.spawn(new Fighter(
                                new Body(new Position(i, 0, 0), new Velocity(0, i, 0)),
                                new Health(i, Mood.ANGRY),
                                new Mass(i),
                                new Name("x")))
                        .toLong();
            }
        });
    }

    private void edits() {
        fill();
        measure("get", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                sum += world.get(Entity.fromLong(handles[i]), Position.class).x();
            }
        });
        measure("get a sparse and a dense field", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                world.set(Entity.fromLong(handles[i]), new Burning(i));
                sum += world.get(Entity.fromLong(handles[i]), FRAMES) + world.get(Entity.fromLong(handles[i]), Y);
                world.remove(Entity.fromLong(handles[i]), Burning.class);
            }
        });
        measure("replace", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                world.set(Entity.fromLong(handles[i]), new Position(i, 0, 0));
            }
        });
        measure("add and remove", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                world.set(Entity.fromLong(handles[i]), new Shield(i));
                world.remove(Entity.fromLong(handles[i]), Shield.class);
            }
        });
        measure("add and remove a sparse type", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                world.set(Entity.fromLong(handles[i]), new Burning(i));
                world.remove(Entity.fromLong(handles[i]), Burning.class);
            }
        });
        measure("add and remove a bundle", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                world.set(Entity.fromLong(handles[i]), new Armed(new Shield(i), new Burning(i)));
                world.remove(Entity.fromLong(handles[i]), Armed.class);
            }
        });
        despawnAll();
    }

    private void commands() {
        measureSpawns("spawn command", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = commands.spawn(new Position(i, 0, 0), new Velocity(0, i, 0))
                        .toLong();
            }
            commands.apply();
        });
        measureSpawns("spawn command with six", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = commands.spawn(
                                new Position(i, 0, 0),
                                new Velocity(0, i, 0),
                                new Health(i, Mood.CALM),
                                new Mass(i),
                                new Name("x"),
                                new Burning(i))
                        .toLong();
            }
            commands.apply();
        });
        measureSpawns("spawn command with a bundle", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                handles[i] = commands.spawn(new Body(new Position(i, 0, 0), new Velocity(0, i, 0)))
                        .toLong();
            }
            commands.apply();
        });
        measure(
                "spawnLater command",
                () -> {
                    for (int i = 0; i < ENTITIES; i++) {
                        commands.spawnLater(new Position(i, 0, 0), new Velocity(0, i, 0), new Health(i, Mood.CALM));
                    }
                    commands.apply();
                },
                world::clear);
        measure("despawn command", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                commands.despawn(world.spawn(new Position(i, 0, 0)));
            }
            commands.apply();
        });
        fill();
        measure("set command", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                commands.set(Entity.fromLong(handles[i]), new Position(i, 0, 0));
            }
            commands.apply();
        });
        measure("set and remove commands in turn", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                commands.set(Entity.fromLong(handles[i]), new Shield(i));
                commands.remove(Entity.fromLong(handles[i]), Shield.class);
            }
            commands.apply();
        });
        measure("set and remove commands in runs", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                commands.set(Entity.fromLong(handles[i]), new Shield(i));
            }
            for (long handle : handles) {
                commands.remove(Entity.fromLong(handle), Shield.class);
            }
            commands.apply();
        });
        measure("update commands", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                Entity entity = Entity.fromLong(handles[i]);
                commands.update(entity, Position.class, p -> new Position(p.x() + 1, p.y(), p.z()));
                commands.update(entity, Position.class, p -> new Position(p.x(), p.y() + 1, p.z()));
                commands.update(entity, Velocity.class, v -> new Velocity(v.y(), v.z(), v.x()));
            }
            commands.apply();
        });
        long parent = world.spawn().toLong();
        measure("relate and unrelate commands", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                commands.relate(Entity.fromLong(handles[i]), Relation.PARENT, Entity.fromLong(parent));
                commands.unrelate(Entity.fromLong(handles[i]), Relation.PARENT);
            }
            commands.apply();
        });
        measure("run command", () -> {
            for (int i = 0; i < ENTITIES; i++) {
                commands.run(_ -> {});
            }
            commands.apply();
        });
        despawnAll();
    }

    private void systems() {
        fill();
        measureFrames(
                "set from a frame",
                system -> system.forEach(
                        Velocity.class, (entity, v, frame) -> frame.set(entity, new Position(v.x(), 0, 0))));
        measureFrames(
                "spawn command from a frame",
                system -> system.run(frame -> {
                    for (int i = 0; i < ENTITIES; i++) {
                        frame.commands()
                                .despawn(frame.commands()
                                        .spawn(
                                                new Position(i, 0, 0),
                                                new Velocity(0, i, 0),
                                                new Health(i, Mood.CALM),
                                                new Mass(i)));
                    }
                }));
        measureFrames(
                "set from a worker",
                system -> system.concurrent()
                        .writes(Position.class)
                        .forEach(Velocity.class, (entity, v, frame) -> frame.set(entity, new Position(v.y(), 0, 0))));
        measureFrames(
                "set command from a worker",
                system -> system.concurrent()
                        .forEach(
                                Velocity.class,
                                (entity, v, frame) -> frame.commands().set(entity, new Position(v.z(), 0, 0))));
        for (long handle : handles) {
            world.set(Entity.fromLong(handle), new Burning(1));
        }
        measureFrames(
                "visit a sparse type",
                system -> system.forEach(Burning.class, (_, burning, _) -> sum += burning.frames()));
        measureFrames(
                "update a sparse type",
                system -> system.update(Burning.class, Position.class, (burning, p, _) -> {
                    // The write to a field keeps the lambda from being lifted.
                    sum = p.x();
                    return new Burning(burning.frames() + 1);
                }));
        measureFrames(
                "five random draws",
                system -> system.update(Position.class, (p, tick) -> {
                    // The write to a field keeps the lambda from being lifted.
                    sum = tick.randomFloat() + tick.randomFloat();
                    return new Position(p.x() + tick.randomFloat(), tick.randomFloat(), tick.randomFloat());
                }));
    }

    private void fill() {
        for (int i = 0; i < ENTITIES; i++) {
            handles[i] = world.spawn(POSITION, VELOCITY).toLong();
        }
    }

    private void despawnAll() {
        for (long handle : handles) {
            world.despawn(Entity.fromLong(handle));
        }
    }

    private void measureSpawns(String name, Runnable spawns) {
        measure(name + ", and despawn", () -> {
            spawns.run();
            despawnAll();
        });
    }

    private void measureFrames(String name, Consumer<SystemBuilder> definition) {
        try (Schedule schedule = Schedule.builder(world).threads(1).build()) {
            definition.accept(schedule.system(name));
            measure(name, () -> schedule.advance(0.01f));
        }
    }

    private void measure(String name, Runnable round) {
        measure(name, round, () -> {});
    }

    /** Repeats a round until it allocates less than a byte per entity, or has had far more time than the JIT needs. */
    private void measure(String name, Runnable round, Runnable reset) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < MOST_ROUNDS && least > 0; i++) {
            for (int other = 0; crowded && other < 100; other++) {
                Entity entity = world.spawn(new Hooked(other), new Checked(other));
                world.set(entity, new Checked(i));
                world.despawn(entity);
            }
            long before = THREADS.getCurrentThreadAllocatedBytes();
            round.run();
            least = Math.min(least, (THREADS.getCurrentThreadAllocatedBytes() - before) / ENTITIES);
            reset.run();
        }
        System.out.println(least + " bytes: " + name);
    }
}
