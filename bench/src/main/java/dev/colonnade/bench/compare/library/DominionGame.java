package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.library.Mutable.Armour;
import dev.colonnade.bench.compare.library.Mutable.Dice;
import dev.colonnade.bench.compare.library.Mutable.Health;
import dev.colonnade.bench.compare.library.Mutable.Plan;
import dev.colonnade.bench.compare.library.Mutable.Position;
import dev.colonnade.bench.compare.library.Mutable.Velocity;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Trial;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Results.With2;
import dev.dominion.ecs.api.Results.With3;
import dev.dominion.ecs.api.Scheduler;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The game on Dominion. */
final class DominionGame extends DominionScene implements Trial {
    private final int[] screen = Rules.screen();
    private final Results<Dice> rolling;
    private final Results<With2<Velocity, Dice>> steering;
    private final Results<With3<Plan, Position, Velocity>> planning;
    private final Results<With2<Position, Velocity>> moving;
    private final Results<Position> wrapping;
    private final Results<With3<Health, Armour, Dice>> fighting;
    private final Results<Health> ageing;
    private final Results<With2<Position, Health>> drawing;
    private final @Nullable Scheduler scheduler;

    DominionGame(int entities, int threads) {
        var fighter = world.composition()
                .of(Position.class, Velocity.class, Dice.class, Health.class, Armour.class, Plan.class);
        for (int i = 0; i < entities; i++) {
            world.createPreparedEntity(fighter.withValue(
                    new Position().start(i),
                    new Velocity().start(i),
                    new Dice().start(i),
                    new Health(),
                    new Armour().start(i),
                    new Plan().start(i)));
        }
        rolling = world.findCompositionsWith(Dice.class);
        steering = world.findCompositionsWith(Velocity.class, Dice.class);
        planning = world.findCompositionsWith(Plan.class, Position.class, Velocity.class);
        moving = world.findCompositionsWith(Position.class, Velocity.class);
        wrapping = world.findCompositionsWith(Position.class);
        fighting = world.findCompositionsWith(Health.class, Armour.class, Dice.class);
        ageing = world.findCompositionsWith(Health.class);
        drawing = world.findCompositionsWith(Position.class, Health.class);
        scheduler = threads > 1 ? scheduleInTwoChains() : null;
    }

    /**
     * Between rolling and drawing, the systems of motion share no written component with those of health. Dominion's other
     * parallel form, {@code parallelStream()}, is slower than one thread.
     */
    private Scheduler scheduleInTwoChains() {
        var chains = world.createScheduler();
        chains.schedule(this::roll);
        chains.parallelSchedule(
                () -> {
                    steer();
                    plan();
                    move();
                    wrap();
                },
                () -> {
                    fight();
                    age();
                });
        chains.schedule(this::draw);
        return chains;
    }

    @Override
    public void run() {
        if (scheduler != null) {
            scheduler.tick();
            return;
        }
        roll();
        steer();
        plan();
        move();
        wrap();
        fight();
        age();
        draw();
    }

    private void roll() {
        for (var dice : rolling) {
            dice.roll();
        }
    }

    private void steer() {
        for (var row : steering) {
            row.comp1().steer(row.comp2());
        }
    }

    private void plan() {
        for (var row : planning) {
            row.comp1().advance(row.comp2(), row.comp3());
        }
    }

    private void move() {
        for (var row : moving) {
            row.comp1().move(row.comp2());
        }
    }

    private void wrap() {
        for (var position : wrapping) {
            position.wrap();
        }
    }

    private void fight() {
        for (var row : fighting) {
            row.comp1().fight(row.comp2(), row.comp3());
        }
    }

    private void age() {
        for (var health : ageing) {
            health.age();
        }
    }

    private void draw() {
        for (var row : drawing) {
            row.comp1().draw(screen, row.comp2());
        }
    }

    @Override
    public long checksum() {
        return Arrays.hashCode(screen)
                + sum(Position.class, Position::digest)
                + sum(Health.class, health -> health.points)
                + sum(Plan.class, Plan::digest);
    }

    @Override
    public void close() {
        if (scheduler != null) {
            scheduler.shutDown();
        }
        super.close();
    }
}
