package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.require;
import static dev.colonnade.bench.soak.Broken.requireEqual;
import static dev.colonnade.bench.soak.Colony.EVERYONE;

import dev.colonnade.bench.soak.Being.Mood;
import dev.colonnade.bench.soak.Being.Score;
import dev.colonnade.bench.soak.Ledger.Line;
import dev.colonnade.core.Codec;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Links;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.StateComponent;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Changes a colony at random, and its ledger alike. The population and the share of each trait stay level, so that any
 * lasting growth of memory is a leak. The same seed and the same world give the same changes.
 */
final class Churn {
    record Spotted() {}

    /** Comes for one frame, with its own entity, data, states and group, and a system that has a period. */
    private static final class Visitor implements Plugin, Codec<Integer> {
        record Luggage(int pieces) {}

        private int greetings;

        @Override
        public void write(Integer value, DataOutput out) throws IOException {
            out.writeInt(value);
        }

        @Override
        public Integer read(DataInput in) throws IOException {
            return in.readInt();
        }

        @Override
        public void install(Schedule schedule) {
            var visit = StateMachine.of("visit", List.of("on")).within(Colony.SEASON, Colony.SEASON.defaultVariant());
            var welcome = StateMachine.of("welcome", List.of("on")).computedFrom(visit, variant -> variant);
            States.install(schedule, visit, welcome);
            schedule.world().spawn(new Luggage(1));
            schedule.plugins().keep("greetings", this, () -> greetings, saved -> greetings = saved);
            schedule.groups().configure("visitors").after("move").runIf(visit.isActive());
            schedule.system("visit")
                    .group("visitors")
                    .in(Phase.RENDER)
                    .every(3)
                    .afterCommands()
                    .run(_ -> greetings++);
            schedule.pauseWhile(_ -> false);
        }
    }

    private static final StateComponent<Mood> MOODS = StateComponent.of(Mood.class);
    private static final double LINKED_SHARE = 0.1;

    private final Colony colony;
    private final World world;
    private final Ledger ledger;
    private final SplittableRandom random;

    Churn(Colony colony, long seed) {
        this.colony = colony;
        this.world = colony.world;
        this.ledger = colony.ledger;
        this.random = new SplittableRandom(seed);
    }

    /** Changes the world, perhaps runs a frame that fails, and ends with one that succeeds. */
    void round() {
        int edits = 1 + colony.population / 100;
        IntStream.range(0, edits).forEach(_ -> dress(ledger.pick(random)));
        changeInBatches();
        renew(edits / 4);
        colony.caravan.change(random);
        ledger.lines().filter(line -> line.traits() == Ledger.BARE).toList().forEach(this::dress);
        if (random.nextInt(4) == 0) {
            colony.states.requestForced(Colony.SEASON, Colony.SEASON.variants().get(random.nextInt(3)));
            colony.schedule.step(1);
        }
        if (random.nextInt(3) == 0) {
            failFrame();
        }
        if (random.nextInt(4) == 0) {
            colony.schedule.install(new Visitor());
            colony.schedule.step(1);
            colony.schedule.plugins().uninstall(Visitor.class);
        }
        runWatchedFrame();
    }

    /** Draws an entity's score, traits and edges anew. */
    private void dress(Line line) {
        Entity entity = line.entity();
        int traits = 0;
        for (Trait trait : Trait.values()) {
            boolean wanted = random.nextDouble() < trait.share;
            traits |= wanted ? trait.bit() : 0;
            if (!wanted) {
                requireEqual(world.remove(entity, trait.type), line.has(trait), "answer to a removal", entity);
            } else if (!line.has(trait)) {
                world.set(entity, trait.value.apply(line.serial()));
                if (trait == Trait.BRAIN) {
                    colony.acts.push(entity, Habit.Act.IDLE);
                }
            }
        }
        int score = random.nextInt(Integer.MAX_VALUE);
        world.set(entity, new Score(score));
        Line dressed = new Line(
                entity,
                line.serial(),
                line.born(),
                score,
                traits,
                link(entity, Relation.PARENT),
                link(entity, Colony.RIVAL));
        ledger.put(dressed);
        Links<Colony.Grudge> grudges = world.links(Colony.GRUDGE);
        grudges.remove(entity, line.rival());
        ledger.find(dressed.rival())
                .ifPresent(rival -> grudges.set(entity, rival.entity(), new Colony.Grudge(rival.serial())));
    }

    private long link(Entity source, Relation relation) {
        Entity target = random.nextDouble() < LINKED_SHARE ? ledger.pick(random).entity() : source;
        if (ledger.isWithin(source, target)) {
            world.edges(relation).unrelate(source);
            return Entity.NONE.toLong();
        }
        world.edges(relation).relate(source, target);
        return target.toLong();
    }

    private void changeInBatches() {
        Mood from = random.nextBoolean() ? Mood.CALM : Mood.ANGRY;
        Selection some = world.select(EVERYONE.with(Trait.Label.class).is(from));
        int count = some.count();
        some.set(new Spotted());
        Selection spotted = world.select(EVERYONE.with(Spotted.class));
        requireEqual(
                MOODS.transition(from, from == Mood.CALM ? Mood.ANGRY : Mood.CALM)
                        .apply(spotted),
                count,
                "count",
                "a transition");
        requireEqual(some.count(), 0, "rest", "a transition");
        spotted.remove(Spotted.class);
        world.select(Query.all().with(Disabled.class, Trait.Mark.class, Trait.Brain.class))
                .despawn();
    }

    /** Despawns some entities, and any beyond the population, and makes it up again in each way to spawn. */
    private void renew(int deaths) {
        for (int dead = 0; dead < deaths || ledger.size() > colony.population; dead++) {
            require(world.despawn(ledger.pick(random).entity()), "a living entity could not be despawned");
        }
        int births = colony.population - ledger.size();
        world.spawnMany(births / 2, Being.class, _ -> Being.of(random.nextInt()));
        CommandBuffer commands = world.newCommandBuffer();
        IntStream.range(0, births / 2).forEach(_ -> commands.spawn(Being.of(random.nextInt())));
        commands.apply();
        Entity original = world.spawn(Being.of(random.nextInt()));
        Snapshot.of(world, List.of(original)).importInto(world);
        world.despawn(original);
    }

    private void failFrame() {
        colony.victim = ledger.pick(random).entity();
        try {
            colony.schedule.step(1);
            throw new Broken("a frame with failing systems succeeded");
        } catch (ColonnadeException e) {
            List<Throwable> failures =
                    Stream.concat(Stream.of(e), Stream.of(e.getSuppressed())).toList();
            if (!failures.stream().allMatch(failure -> failure.getCause() instanceof Systems.Sabotage)) {
                throw e;
            }
            requireEqual(failures.size(), 3, "number", "the failed systems");
        } finally {
            colony.victim = Entity.NONE;
        }
    }

    /** Runs a frame for which another thread has posted a task and asked for a report. */
    private void runWatchedFrame() {
        Schedule schedule = colony.schedule;
        Being being = Being.of(random.nextInt());
        record Asked(CompletableFuture<Entity> spawn, CompletableFuture<Report> report) {}
        Asked asked = CompletableFuture.supplyAsync(
                        () -> new Asked(
                                schedule.inbox().submit(inside -> inside.spawn(being)),
                                schedule.inspector().request()),
                        Thread.ofPlatform()::start)
                .join();
        schedule.step(1);
        require(asked.spawn().isDone() && asked.report().isDone(), "a frame left another thread waiting");
        requireEqual(
                world.isAlive(asked.spawn().join()),
                ledger.find(asked.spawn().join()).isPresent(),
                "life",
                "a posted spawn");
        requireEqual(asked.report().join().entities(), colony.entities(), "population", "a report");
    }
}
