package dev.colonnade.examples.particles;

import dev.colonnade.core.Component;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Query;
import dev.colonnade.core.Rows;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.SystemBuilder;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;

/** The demo's world and its systems. All state is in the world, and none depends on the number of threads. */
final class Simulation implements AutoCloseable {
    static final double STEP = 1.0 / 60;

    private static final FloatField AGE = Component.of(Life.class).floatField("age");
    private static final FloatField SPAN = Component.of(Life.class).floatField("span");

    private final World world;
    private final Schedule schedule;

    Simulation(long seed, int threads) {
        world = World.builder().seed(seed).build();
        world.resources().set(Attractors.at(0));
        schedule = Schedule.builder(world).threads(threads).fixedStep(STEP).build();

        system("circle")
                .writesResource(Attractors.class)
                .run(frame -> world.resources().set(Attractors.at(frame.step() * STEP)));
        system("attract")
                .readsResource(Attractors.class)
                .update(
                        Velocity.class,
                        Position.class,
                        (v, p, tick) -> tick.resource(Attractors.class).pull(v, p, tick.dt()));
        system("drag").update(Velocity.class, (v, tick) -> v.dragged(tick.dt()));
        system("bounce").update(Velocity.class, Position.class, (v, p, _) -> v.bounced(p));
        system("move").update(Position.class, Velocity.class, (p, v, tick) -> p.moved(v, tick.dt()));
        system("age").update(Life.class, (life, tick) -> life.older(tick.dt()));
        system("respawn").columns(Query.all().read(Life.class), Simulation::respawn);
    }

    /** Few particles expire in a frame, so this scans two columns and asks for a handle only when one does. */
    private static void respawn(Rows rows, Frame frame) {
        var age = rows.read(AGE);
        var span = rows.read(SPAN);
        for (int row = 0, size = rows.size(); row < size; row++) {
            if (age.get(row) >= span.get(row)) {
                frame.commands().despawn(rows.entity(row));
                frame.commands().spawnLater(Particle.launched(frame.randomFloat(), frame.randomFloat()));
            }
        }
    }

    private SystemBuilder system(String name) {
        return schedule.system(name).in(Phase.FIXED_UPDATE);
    }

    /** Adds particles at every stage of their lives, so that they do not all expire together. */
    void populate(int particles) {
        var random = new SplittableRandom(world.stats().seed());
        world.spawnMany(
                particles,
                Particle.class,
                _ -> Particle.launched(random.nextFloat(), random.nextFloat()).aged(random.nextFloat()));
    }

    void step() {
        schedule.step(1);
    }

    Schedule schedule() {
        return schedule;
    }

    World world() {
        return world;
    }

    BufferedImage photograph(Film film) {
        world.select(Query.all())
                .forEach(Position.class, Velocity.class, Life.class, (_, p, v, life) -> film.expose(p, v, life));
        return film.develop();
    }

    /** Returns a checksum of every particle's handle and fields, in the order of iteration. */
    String checksum() {
        var sum = new CRC32C();
        var row = ByteBuffer.allocate(Long.BYTES + 6 * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        world.select(Query.all()).forEach(Position.class, Velocity.class, Life.class, (entity, p, v, life) -> {
            row.clear()
                    .putLong(entity.toLong())
                    .putFloat(p.x())
                    .putFloat(p.y())
                    .putFloat(v.x())
                    .putFloat(v.y());
            sum.update(row.putFloat(life.age()).putFloat(life.span()).flip());
        });
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }

    @Override
    public void close() {
        schedule.close();
        world.close();
    }
}
