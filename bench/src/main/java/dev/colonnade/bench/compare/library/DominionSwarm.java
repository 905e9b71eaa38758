package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.library.Mutable.Armour;
import dev.colonnade.bench.compare.library.Mutable.Dice;
import dev.colonnade.bench.compare.library.Mutable.Health;
import dev.colonnade.bench.compare.library.Mutable.Position;
import dev.colonnade.bench.compare.library.Mutable.Shield;
import dev.colonnade.bench.compare.library.Mutable.Velocity;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Entity;
import java.util.Arrays;
import java.util.Collections;

/** Iteration, structural changes and reads by handle on Dominion. */
final class DominionSwarm extends DominionScene implements Swarm {
    private final Composition.Of2<Position, Velocity> body = world.composition().of(Position.class, Velocity.class);
    private final Composition.ByAdding1AndRemoving<Shield> shielding =
            world.composition().byAdding1AndRemoving(Shield.class);
    private final Composition.ByRemoving unshielding = world.composition().byRemoving(Shield.class);
    private final Entity[] handles;

    DominionSwarm(int count) {
        handles = new Entity[count];
    }

    @Override
    public void spawn(int count) {
        for (int i = 0; i < count; i++) {
            handles[i] = world.createPreparedEntity(body.withValue(new Position().start(i), new Velocity().start(i)));
        }
    }

    @Override
    public void spawnWithFive(int count) {
        var fighter = world.composition().of(Position.class, Velocity.class, Dice.class, Health.class, Armour.class);
        for (int i = 0; i < count; i++) {
            handles[i] = world.createPreparedEntity(fighter.withValue(
                    new Position().start(i),
                    new Velocity().start(i),
                    new Dice().start(i),
                    new Health(),
                    new Armour().start(i)));
        }
    }

    @Override
    public void despawn(int count) {
        for (int i = 0; i < count; i++) {
            world.deleteEntity(handles[i]);
        }
    }

    @Override
    public void despawnTagged() {
        for (var row : world.findEntitiesWith(Mutable.Tag0.class)) {
            world.deleteEntity(row.entity());
        }
    }

    @Override
    public void swap(int first, int second) {
        Collections.swap(Arrays.asList(handles), first, second);
    }

    @Override
    public void tag(int handle, int tag) {
        handles[handle].add(Mutable.TAGS.get(tag));
    }

    @Override
    public void move() {
        for (var row : world.findCompositionsWith(Position.class, Velocity.class)) {
            row.comp1().move(row.comp2());
        }
    }

    @Override
    public void addShields() {
        for (int i = 0; i < handles.length; i++) {
            world.modifyEntity(shielding.withValue(handles[i], new Shield().start(i)));
        }
    }

    @Override
    public void removeShields() {
        for (var entity : handles) {
            world.modifyEntity(unshielding.withValue(entity));
        }
    }

    @Override
    public long readField() {
        long sum = 0;
        for (var entity : handles) {
            sum += Float.floatToRawIntBits(entity.get(Position.class).x);
        }
        return sum;
    }

    @Override
    public long readRecord() {
        long sum = 0;
        for (var entity : handles) {
            sum += entity.get(Position.class).digest();
        }
        return sum;
    }

    @Override
    public long checksum() {
        return sum(Position.class, Position::digest) + sum(Shield.class, shield -> shield.strength);
    }
}
