package dev.colonnade.bench.compare.library;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.ImmutableArray;
import dev.colonnade.bench.compare.library.Mutable.Position;
import dev.colonnade.bench.compare.library.Mutable.Velocity;
import java.util.function.ToLongFunction;

/** What all of Ashley's worlds share. */
abstract class AshleyScene {
    static final ComponentMapper<Position> POSITION = ComponentMapper.getFor(Position.class);
    static final ComponentMapper<Velocity> VELOCITY = ComponentMapper.getFor(Velocity.class);

    final Engine engine = new Engine();

    @SuppressWarnings("unchecked") // Family.all takes generic varargs.
    final ImmutableArray<Entity> moving =
            engine.getEntitiesFor(Family.all(Position.class, Velocity.class).get());

    static Entity body(int index) {
        return new Entity().add(new Position().start(index)).add(new Velocity().start(index));
    }

    public final void move() {
        for (int i = 0; i < moving.size(); i++) {
            var entity = moving.get(i);
            POSITION.get(entity).move(VELOCITY.get(entity));
        }
    }

    final long sumOfPositionsAnd(ToLongFunction<Entity> term) {
        long sum = 0;
        for (var entity : moving) {
            sum += POSITION.get(entity).digest() + term.applyAsLong(entity);
        }
        return sum;
    }
}
