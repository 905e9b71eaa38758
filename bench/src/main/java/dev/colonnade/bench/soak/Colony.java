package dev.colonnade.bench.soak;

import dev.colonnade.bench.soak.Being.Serial;
import dev.colonnade.bench.soak.Habit.Act;
import dev.colonnade.bench.soak.Trait.Brain;
import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.Pushdown;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;

/** The soaked world, with its schedule, its machines and its ledger. */
final class Colony implements AutoCloseable {
    enum Season {
        SPRING,
        SUMMER,
        WINTER
    }

    /** On an entity that is scoped to a season. */
    record Seasonal(Season season) {}

    /** What an entity holds against its rival, whose serial it names. */
    record Grudge(int serial) {}

    static final Query EVERYONE = Query.all().includingDisabled();
    static final IntField SERIAL = Component.of(Serial.class).intField("number");
    static final Relation RIVAL = Relation.of("rival");
    static final Link<Grudge> GRUDGE = Link.of("grudge", Grudge.class);
    static final StateMachine<Season> SEASON = StateMachine.of(Season.class);

    final int population;
    final World world;
    final Schedule schedule;
    final Ledger ledger;
    final States states;
    final Pushdown<Act> acts;
    final Pasture pasture;
    final Caravan caravan;
    final Client client;

    /** The entity at which the next frame's systems fail, if any. */
    Entity victim = Entity.NONE;

    /** A restore announces the removal of all that was there, also of the entities that it brings back. */
    boolean justRestored;

    Colony(int population, int threads, long seed) {
        this.population = population;
        world = World.builder().seed(seed).build();
        world.define(Component.of(Trait.Mark.class).sparse());
        world.define(Component.of(Serial.class).indexedBy(SERIAL.path()));
        world.define(GRUDGE);
        ledger = new Ledger(population);
        world.hooks().onAdd(Serial.class, (entity, serial) -> ledger.born(entity, serial.number()));
        world.hooks().onRemove(Serial.class, (entity, serial) -> ledger.died(entity, serial.number()));

        schedule = Schedule.builder(world).threads(threads).build();
        schedule.inspector().timeSystems();
        states = States.install(schedule, SEASON);
        SEASON.variants().forEach(season -> states.onEnter(SEASON, season, _ -> begin(season)));
        acts = Pushdown.builder(Brain.class, Act.class)
                .state(Act.IDLE, new Habit())
                .state(Act.BUSY, new Habit())
                .install(schedule);
        acts.system().concurrent();
        Systems.addTo(this);
        pasture = new Pasture(this);
        caravan = new Caravan(this);
        world.spawnMany(population, Being.class, Being::of);
        client = new Client(world);
    }

    /** Returns how many entities the world should hold. */
    int entities() {
        return ledger.size() + pasture.entities() + caravan.entities();
    }

    private void begin(Season season) {
        record Visitor(Being being, Seasonal seasonal) implements Bundle {}
        world.spawnMany(1 + population / 200, Visitor.class, i -> new Visitor(Being.of(i), new Seasonal(season)));
        states.despawnOnExit(world.select(EVERYONE.with(Seasonal.class)), SEASON, season);
    }

    @Override
    public void close() {
        client.close();
        schedule.close();
        world.close();
    }
}
