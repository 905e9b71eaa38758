package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.library.Records.Armour;
import dev.colonnade.bench.compare.library.Records.Dice;
import dev.colonnade.bench.compare.library.Records.Fighter;
import dev.colonnade.bench.compare.library.Records.Health;
import dev.colonnade.bench.compare.library.Records.Plan;
import dev.colonnade.bench.compare.library.Records.Planner;
import dev.colonnade.bench.compare.library.Records.Position;
import dev.colonnade.bench.compare.library.Records.Velocity;
import dev.colonnade.bench.compare.library.Records.Xoshiro;
import dev.colonnade.bench.compare.workload.Planning;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Status;
import dev.colonnade.bench.compare.workload.Trial;
import java.util.Arrays;

/** The game on Colonnade. */
final class ColonnadeGame extends ColonnadeScene implements Trial {
    private final int[] screen = Rules.screen();

    ColonnadeGame(int entities, int threads, int copies) {
        super(threads);
        world.spawnMany(
                entities,
                Fighter.class,
                i -> new Fighter(
                        Position.first(i),
                        Velocity.first(i),
                        new Dice(Rules.dice(i)),
                        new Health(Rules.FULL_HEALTH, Status.SPAWNING),
                        new Armour(Rules.armour(i)),
                        Plan.first(i)));
        for (int copy = 0; copy < copies; copy++) {
            addSystems(copy == 0 ? "" : Integer.toString(copy));
        }
    }

    private void addSystems(String suffix) {
        schedule.system("roll" + suffix).update(Dice.class, (d, _) -> new Dice(Rules.roll(d.state())));
        schedule.system("steer" + suffix)
                .update(
                        Velocity.class,
                        Dice.class,
                        (v, d, _) -> Rules.turns(d.state())
                                ? new Velocity(
                                        Rules.heading(d.state(), 0),
                                        Rules.heading(d.state(), 1),
                                        Rules.heading(d.state(), 2))
                                : v);
        schedule.system("plan" + suffix).update(Planner.class, Position.class, (planner, p, _) -> plan(planner, p));
        addMoveSystem("move" + suffix);
        schedule.system("wrap" + suffix)
                .update(
                        Position.class,
                        (p, _) -> new Position(Rules.wrap(p.x()), Rules.wrap(p.y()), Rules.wrap(p.z())));
        schedule.system("fight" + suffix)
                .update(
                        Health.class,
                        Armour.class,
                        Dice.class,
                        (h, a, d, _) ->
                                new Health(Rules.fight(h.points(), h.status(), a.rating(), d.state()), h.status()));
        schedule.system("age" + suffix)
                .update(
                        Health.class,
                        (h, _) -> new Health(Rules.heal(h.status(), h.points()), Rules.age(h.status(), h.points())));
        schedule.system("draw" + suffix)
                .forEach(Position.class, Health.class, (_, p, h, _) -> Rules.draw(screen, p.x(), p.y(), h.status()));
    }

    private static Planner plan(Planner planner, Position position) {
        Plan plan = planner.plan();
        int frames = plan.frames() + 1;
        if (frames % Planning.PERIOD != 0) {
            return new Planner(plan.at(frames), planner.velocity());
        }
        Xoshiro first = plan.random();
        Xoshiro second = first.next();
        Xoshiro third = second.next();
        float z = planner.velocity().z();
        Velocity velocity = position.x() > position.y()
                ? new Velocity(Planning.fast(first.output()), Planning.slow(second.output()), z)
                : new Velocity(Planning.slow(first.output()), Planning.fast(second.output()), z);
        int goal = third.output();
        double budget = Planning.budget(plan.budget(), goal);
        return new Planner(
                new Plan(frames, goal, budget, Planning.range(goal), Planning.tactic(goal), goal < 0, third.next()),
                velocity);
    }

    @Override
    public void warmUp() {
        schedule.warmUp();
    }

    @Override
    public void run() {
        schedule.advance(Rules.DT);
    }

    @Override
    public long checksum() {
        return Arrays.hashCode(screen)
                + sum(Position.class, Position::digest)
                + sum(Health.class, Health::points)
                + sum(Plan.class, Plan::digest);
    }
}
