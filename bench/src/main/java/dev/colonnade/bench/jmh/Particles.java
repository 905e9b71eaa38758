package dev.colonnade.bench.jmh;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.Update;
import java.util.SplittableRandom;

/** The world and the plain lambdas that the benchmarks of lifting run, on one thread. */
final class Particles implements AutoCloseable {
    static final float DT = 1f / 60;
    private static final float SIDE = 100;

    record Position(float x, float y, float z) {}

    record Velocity(float x, float y, float z) {}

    record Particle(Position position, Velocity velocity) implements Bundle {}

    private final World world;
    final Schedule schedule;

    Particles(int count, Simd simd, boolean fusion) {
        this(World.create(), count, simd, fusion);
    }

    Particles(World world, int count, Simd simd, boolean fusion) {
        this.world = world;
        SplittableRandom random = new SplittableRandom(1);
        world.spawnMany(count, Particle.class, _ -> particle(random));
        schedule = Schedule.builder(world).threads(1).simd(simd).fusion(fusion).build();
    }

    /** Returns a particle that is beyond a wall on one axis in six. */
    static Particle particle(SplittableRandom random) {
        float margin = SIDE / 10;
        return new Particle(
                new Position(
                        random.nextFloat(-margin, SIDE + margin),
                        random.nextFloat(-margin, SIDE + margin),
                        random.nextFloat(-margin, SIDE + margin)),
                new Velocity(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1)));
    }

    void addMove() {
        schedule.system("move")
                .update(
                        Position.class,
                        Velocity.class,
                        (p, v, tick) -> new Position(
                                p.x() + v.x() * tick.dt(), p.y() + v.y() * tick.dt(), p.z() + v.z() * tick.dt()));
    }

    void addBounce() {
        schedule.system("bounce")
                .update(
                        Velocity.class,
                        Position.class,
                        (v, p, _) -> new Velocity(bounce(p.x(), v.x()), bounce(p.y(), v.y()), bounce(p.z(), v.z())));
    }

    /** Adds the same work as a lambda that is called for each row: the lifter cannot see through the interface. */
    void addUnliftedBounce() {
        Update.Of2<Velocity, Position> bounce =
                (v, p, _) -> new Velocity(bounce(p.x(), v.x()), bounce(p.y(), v.y()), bounce(p.z(), v.z()));
        schedule.system("bounce")
                .rollback(false)
                .update(Velocity.class, Position.class, (v, p, tick) -> bounce.apply(v, p, tick));
    }

    /** Adds five systems over the same six columns. The wind keeps drag from taking speeds down to subnormals. */
    void addFive() {
        schedule.system("wind")
                .update(
                        Velocity.class,
                        (v, tick) -> new Velocity(
                                v.x() + 0.5f * tick.dt(), v.y() - 9.8f * tick.dt(), v.z() + 0.2f * tick.dt()));
        schedule.system("drag")
                .update(Velocity.class, (v, _) -> new Velocity(v.x() * 0.99f, v.y() * 0.99f, v.z() * 0.99f));
        addMove();
        addBounce();
        schedule.system("confine")
                .update(Position.class, (p, _) -> new Position(confine(p.x()), confine(p.y()), confine(p.z())));
    }

    void frame() {
        schedule.advance(DT);
    }

    @Override
    public void close() {
        schedule.close();
        world.close();
    }

    private static float bounce(float position, float speed) {
        return (position < 0 && speed < 0) || (position > SIDE && speed > 0) ? -speed : speed;
    }

    private static float confine(float position) {
        return position < 0 ? 0 : position > SIDE ? SIDE : position;
    }
}
