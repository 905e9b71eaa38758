package dev.colonnade.bench.compare.library;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.utils.IntBag;
import dev.colonnade.bench.compare.library.Mutable.Armour;
import dev.colonnade.bench.compare.library.Mutable.Dice;
import dev.colonnade.bench.compare.library.Mutable.Health;
import dev.colonnade.bench.compare.library.Mutable.Position;
import dev.colonnade.bench.compare.library.Mutable.Shield;
import dev.colonnade.bench.compare.library.Mutable.Velocity;
import dev.colonnade.bench.compare.workload.Swarm;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Iteration, structural changes and reads by handle on Artemis. */
final class ArtemisSwarm extends ArtemisScene implements Swarm {
    private final ComponentMapper<Shield> shields = world.getMapper(Shield.class);
    private final Archetype body =
            new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
    private final int[] handles;
    private @Nullable EntitySubscription tagged;

    ArtemisSwarm(int count) {
        handles = new int[count];
    }

    @Override
    public void spawn(int count) {
        for (int i = 0; i < count; i++) {
            handles[i] = spawn(body, i);
        }
        world.process();
    }

    @Override
    public void spawnWithFive(int count) {
        var fighter = new ArchetypeBuilder()
                .add(Position.class)
                .add(Velocity.class)
                .add(Dice.class)
                .add(Health.class)
                .add(Armour.class)
                .build(world);
        ComponentMapper<Dice> dice = world.getMapper(Dice.class);
        ComponentMapper<Armour> armours = world.getMapper(Armour.class);
        for (int i = 0; i < count; i++) {
            handles[i] = spawn(fighter, i);
            dice.get(handles[i]).start(i);
            armours.get(handles[i]).start(i);
        }
        world.process();
    }

    @Override
    public void despawn(int count) {
        delete(handles, count);
    }

    @Override
    public void despawnTagged() {
        IntBag bag = Objects.requireNonNull(tagged).getEntities();
        delete(bag.getData(), bag.size());
    }

    private void delete(int[] ids, int count) {
        for (int i = 0; i < count; i++) {
            world.delete(ids[i]);
        }
        world.process();
    }

    @Override
    public void swap(int first, int second) {
        Handles.swap(handles, first, second);
    }

    @Override
    public void tag(int handle, int tag) {
        world.getMapper(Mutable.TAG_TYPES.get(tag)).create(handles[handle]);
    }

    @Override
    public void settle() {
        world.process();
        // Subscribed only now, so that the workloads without tags do not pay for it.
        tagged = subscribe(List.of(Mutable.Tag0.class));
    }

    @Override
    public void addShields() {
        for (int i = 0; i < handles.length; i++) {
            shields.create(handles[i]).start(i);
        }
        world.process();
    }

    @Override
    public void removeShields() {
        for (int id : handles) {
            shields.remove(id);
        }
        world.process();
    }

    @Override
    public long readField() {
        long sum = 0;
        for (int id : handles) {
            sum += Float.floatToRawIntBits(positions.get(id).x);
        }
        return sum;
    }

    @Override
    public long readRecord() {
        long sum = 0;
        for (int id : handles) {
            sum += positions.get(id).digest();
        }
        return sum;
    }

    @Override
    public long checksum() {
        return sum(id -> positions.get(id).digest() + (shields.has(id) ? shields.get(id).strength : 0));
    }
}
