package dev.colonnade.bench.compare.library;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import dev.colonnade.bench.compare.library.Mutable.Armour;
import dev.colonnade.bench.compare.library.Mutable.Dice;
import dev.colonnade.bench.compare.library.Mutable.Health;
import dev.colonnade.bench.compare.library.Mutable.Shield;
import dev.colonnade.bench.compare.workload.Swarm;
import java.util.Arrays;
import java.util.Collections;

/** Iteration, structural changes and reads by handle on Ashley. */
final class AshleySwarm extends AshleyScene implements Swarm {
    private static final ComponentMapper<Shield> SHIELD = ComponentMapper.getFor(Shield.class);

    private final Entity[] handles;

    AshleySwarm(int count) {
        handles = new Entity[count];
    }

    @Override
    public void spawn(int count) {
        for (int i = 0; i < count; i++) {
            handles[i] = body(i);
            engine.addEntity(handles[i]);
        }
    }

    @Override
    public void spawnWithFive(int count) {
        for (int i = 0; i < count; i++) {
            handles[i] = body(i).add(new Dice().start(i)).add(new Health()).add(new Armour().start(i));
            engine.addEntity(handles[i]);
        }
    }

    @Override
    public void despawn(int count) {
        for (int i = 0; i < count; i++) {
            engine.removeEntity(handles[i]);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // Family.all takes generic varargs.
    public void despawnTagged() {
        engine.removeAllEntities(Family.all(Mutable.Tag0.class).get());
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
    public void addShields() {
        for (int i = 0; i < handles.length; i++) {
            handles[i].add(new Shield().start(i));
        }
    }

    @Override
    public void removeShields() {
        for (var entity : handles) {
            entity.remove(Shield.class);
        }
    }

    @Override
    public long readField() {
        long sum = 0;
        for (var entity : handles) {
            sum += Float.floatToRawIntBits(POSITION.get(entity).x);
        }
        return sum;
    }

    @Override
    public long readRecord() {
        long sum = 0;
        for (var entity : handles) {
            sum += POSITION.get(entity).digest();
        }
        return sum;
    }

    @Override
    public long checksum() {
        return sumOfPositionsAnd(entity -> SHIELD.has(entity) ? SHIELD.get(entity).strength : 0);
    }
}
