package dev.colonnade.states;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A world that uses every kind of off-heap memory, and can describe all that users can see of it. */
final class Town implements AutoCloseable {
    enum Season {
        SPRING,
        AUTUMN
    }

    enum Act {
        IDLE,
        WALK,
        REST
    }

    enum Mood {
        CALM,
        ANGRY
    }

    record Spot(float x, float y) {}

    record Name(String text) {}

    record Charge(int amount) {}

    record Brain() {}

    record Bell(int number) {}

    record Citizen(Spot spot, Mood mood, Brain brain) implements Bundle {}

    static final Query ALL = Query.all();
    static final FloatField X = Component.of(Spot.class).floatField("x");
    static final Relation LIKES = Relation.of("likes");
    static final StateMachine<Season> SEASON = StateMachine.of(Season.class);

    final World world;
    final Schedule schedule;
    final States states;
    final Pushdown<Act> acts;
    final Grid grid;
    final List<Entity> citizens;
    final List<Object> log = new ArrayList<>();

    /** What the state on top of every stack does in its update. */
    Move<Act> move = Move.stay();

    Town(World.Builder settings, int threads, int size) {
        world = settings.build();
        world.define(Component.of(Charge.class).sparse());
        world.define(Component.of(Name.class));
        world.define(LIKES);
        schedule = Schedule.builder(world).threads(threads).build();
        states = States.install(schedule, SEASON);
        acts = Pushdown.builder(Brain.class, Act.class)
                .state(Act.IDLE, (_, _, _) -> move)
                .install(schedule);
        acts.system().concurrent().group("acts");
        schedule.groups().disable("acts");
        grid = Grid.builder(world)
                .axis(X, 0, 100)
                .axis(Component.of(Spot.class).floatField("y"), 0, 100)
                .cellSize(10)
                .build();
        grid.clear();
        world.spawnMany(
                size,
                Citizen.class,
                i -> new Citizen(new Spot(i % 100, Math.floorDiv(i, 100)), Mood.CALM, new Brain()));
        citizens = world.select(ALL).entities();
    }

    /** Gives a few citizens something of every kind. */
    void decorate() {
        Entity first = citizens.getFirst();
        Entity last = citizens.getLast();
        world.set(first, new Name("first"));
        world.set(last, new Charge(3));
        world.hierarchy().attach(last, first);
        world.edges(LIKES).relate(first, last);
        acts.push(first, Act.IDLE);
        acts.push(first, Act.WALK);
        acts.push(last, Act.REST);
        states.despawnOnExit(last, SEASON, Season.AUTUMN);
        states.despawnOnEnter(citizens.get(1), SEASON, Season.SPRING);
    }

    /** Describes all but the clock, which a failed frame advances too. */
    List<Object> contents() {
        List<Entity> entities = world.select(ALL).entities();
        var bytes = new ByteArrayOutputStream();
        Snapshot.of(world, entities).write(bytes);
        int near = 0;
        for (Neighbours cursor = grid.cursor().within(0, 0, 50); cursor.next(); ) {
            near++;
        }
        return List.of(
                entities.hashCode(),
                Arrays.hashCode(bytes.toByteArray()),
                states.current(SEASON),
                near,
                List.copyOf(log));
    }

    @Override
    public void close() {
        schedule.close();
        world.close();
    }
}
