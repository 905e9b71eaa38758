package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.library.Records.Armour;
import dev.colonnade.bench.compare.library.Records.Body;
import dev.colonnade.bench.compare.library.Records.Dice;
import dev.colonnade.bench.compare.library.Records.Health;
import dev.colonnade.bench.compare.library.Records.Position;
import dev.colonnade.bench.compare.library.Records.Shield;
import dev.colonnade.bench.compare.library.Records.Tag0;
import dev.colonnade.bench.compare.library.Records.Tag1;
import dev.colonnade.bench.compare.library.Records.Tag2;
import dev.colonnade.bench.compare.library.Records.Tag3;
import dev.colonnade.bench.compare.library.Records.Tag4;
import dev.colonnade.bench.compare.library.Records.Tag5;
import dev.colonnade.bench.compare.library.Records.Tag6;
import dev.colonnade.bench.compare.library.Records.Tag7;
import dev.colonnade.bench.compare.library.Records.Velocity;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Status;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Query;
import java.util.List;

/** Iteration, structural changes and reads by handle on Colonnade. */
final class ColonnadeSwarm extends ColonnadeScene implements Swarm {
    private static final FloatField X = Component.of(Position.class).floatField("x");
    private static final List<Record> TAG_VALUES =
            List.of(new Tag0(), new Tag1(), new Tag2(), new Tag3(), new Tag4(), new Tag5(), new Tag6(), new Tag7());

    private final CommandBuffer commands = world.newCommandBuffer();
    private final long[] handles;

    ColonnadeSwarm(int count) {
        super(1);
        handles = new long[count];
        addMoveSystem("move");
    }

    @Override
    public void spawn(int count) {
        for (int i = 0; i < count; i++) {
            handles[i] = world.spawn(Position.first(i), Velocity.first(i)).toLong();
        }
    }

    @Override
    public void spawnInBulk(int count) {
        world.spawnMany(count, Body.class, i -> new Body(Position.first(i), Velocity.first(i)));
    }

    @Override
    public void spawnWithFive(int count) {
        for (int i = 0; i < count; i++) {
            handles[i] = world.spawn(
                            Position.first(i),
                            Velocity.first(i),
                            new Dice(Rules.dice(i)),
                            new Health(Rules.FULL_HEALTH, Status.SPAWNING),
                            new Armour(Rules.armour(i)))
                    .toLong();
        }
    }

    @Override
    public void spawnThroughCommands(int count) {
        for (int i = 0; i < count; i++) {
            handles[i] = commands.spawn(Position.first(i), Velocity.first(i)).toLong();
        }
        commands.apply();
    }

    @Override
    public void despawnThroughCommands(int count) {
        for (int i = 0; i < count; i++) {
            commands.despawn(Entity.fromLong(handles[i]));
        }
        commands.apply();
    }

    @Override
    public void addAndRemoveThroughCommands() {
        for (int i = 0; i < handles.length; i++) {
            commands.set(Entity.fromLong(handles[i]), new Shield(i));
        }
        commands.apply();
        for (long handle : handles) {
            commands.remove(Entity.fromLong(handle), Shield.class);
        }
        commands.apply();
    }

    @Override
    public void despawn(int count) {
        for (int i = 0; i < count; i++) {
            world.despawn(Entity.fromLong(handles[i]));
        }
    }

    @Override
    public void despawnTagged() {
        world.select(Query.all().with(Tag0.class)).despawn();
    }

    @Override
    public void swap(int first, int second) {
        Handles.swap(handles, first, second);
    }

    @Override
    public void tag(int handle, int tag) {
        world.set(Entity.fromLong(handles[handle]), TAG_VALUES.get(tag));
    }

    @Override
    public void move() {
        schedule.advance(Rules.DT);
    }

    @Override
    public void storeShieldsSparsely() {
        world.define(Component.of(Shield.class).sparse());
    }

    @Override
    public void addShields() {
        for (int i = 0; i < handles.length; i++) {
            world.set(Entity.fromLong(handles[i]), new Shield(i));
        }
    }

    @Override
    public void removeShields() {
        for (long handle : handles) {
            world.remove(Entity.fromLong(handle), Shield.class);
        }
    }

    @Override
    public long readField() {
        long sum = 0;
        for (long handle : handles) {
            sum += Float.floatToRawIntBits(world.get(Entity.fromLong(handle), X));
        }
        return sum;
    }

    @Override
    public long readRecord() {
        long sum = 0;
        for (long handle : handles) {
            sum += world.get(Entity.fromLong(handle), Position.class).digest();
        }
        return sum;
    }

    @Override
    public long checksum() {
        return sum(Position.class, Position::digest) + sum(Shield.class, Shield::strength);
    }

    @Override
    public long offHeapBytes() {
        return world.stats().offHeapBytes();
    }
}
