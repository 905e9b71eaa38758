package dev.colonnade.bench.compare.library;

import com.artemis.Archetype;
import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.colonnade.bench.compare.library.Mutable.Position;
import dev.colonnade.bench.compare.library.Mutable.Velocity;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** What all of Artemis's worlds share. */
abstract class ArtemisScene {
    final World world = new World();
    final ComponentMapper<Position> positions = world.getMapper(Position.class);
    final ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
    final EntitySubscription moving = subscribe(List.of(Position.class, Velocity.class));

    final EntitySubscription subscribe(List<Class<? extends com.artemis.Component>> types) {
        return world.getAspectSubscriptionManager().get(Aspect.all(types));
    }

    final int spawn(Archetype archetype, int index) {
        int id = world.create(archetype);
        positions.get(id).start(index);
        velocities.get(id).start(index);
        return id;
    }

    public final void move() {
        IntBag bag = moving.getEntities();
        int[] ids = bag.getData();
        for (int i = 0, size = bag.size(); i < size; i++) {
            positions.get(ids[i]).move(velocities.get(ids[i]));
        }
    }

    final long sum(IntToLongFunction term) {
        IntBag bag = moving.getEntities();
        return Arrays.stream(bag.getData(), 0, bag.size()).mapToLong(term).sum();
    }
}
