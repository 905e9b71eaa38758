package dev.colonnade.bench.compare.library;

import com.badlogic.ashley.core.ComponentMapper;
import dev.colonnade.bench.compare.library.Mutable.Armour;
import dev.colonnade.bench.compare.library.Mutable.Dice;
import dev.colonnade.bench.compare.library.Mutable.Health;
import dev.colonnade.bench.compare.library.Mutable.Plan;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Trial;
import java.util.Arrays;

/** The game on Ashley. */
final class AshleyGame extends AshleyScene implements Trial {
    private static final ComponentMapper<Dice> DICE = ComponentMapper.getFor(Dice.class);
    private static final ComponentMapper<Health> HEALTH = ComponentMapper.getFor(Health.class);
    private static final ComponentMapper<Armour> ARMOUR = ComponentMapper.getFor(Armour.class);
    private static final ComponentMapper<Plan> PLAN = ComponentMapper.getFor(Plan.class);

    private final int[] screen = Rules.screen();

    AshleyGame(int entities) {
        for (int i = 0; i < entities; i++) {
            engine.addEntity(body(i).add(new Dice().start(i))
                    .add(new Health())
                    .add(new Armour().start(i))
                    .add(new Plan().start(i)));
        }
    }

    /** Every entity matches every system, so one family serves all eight. */
    @Override
    public void run() {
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
        for (int i = 0; i < moving.size(); i++) {
            DICE.get(moving.get(i)).roll();
        }
    }

    private void steer() {
        for (int i = 0; i < moving.size(); i++) {
            var entity = moving.get(i);
            VELOCITY.get(entity).steer(DICE.get(entity));
        }
    }

    private void plan() {
        for (int i = 0; i < moving.size(); i++) {
            var entity = moving.get(i);
            PLAN.get(entity).advance(POSITION.get(entity), VELOCITY.get(entity));
        }
    }

    private void wrap() {
        for (int i = 0; i < moving.size(); i++) {
            POSITION.get(moving.get(i)).wrap();
        }
    }

    private void fight() {
        for (int i = 0; i < moving.size(); i++) {
            var entity = moving.get(i);
            HEALTH.get(entity).fight(ARMOUR.get(entity), DICE.get(entity));
        }
    }

    private void age() {
        for (int i = 0; i < moving.size(); i++) {
            HEALTH.get(moving.get(i)).age();
        }
    }

    private void draw() {
        for (int i = 0; i < moving.size(); i++) {
            var entity = moving.get(i);
            POSITION.get(entity).draw(screen, HEALTH.get(entity));
        }
    }

    @Override
    public long checksum() {
        return Arrays.hashCode(screen)
                + sumOfPositionsAnd(
                        entity -> HEALTH.get(entity).points + PLAN.get(entity).digest());
    }
}
