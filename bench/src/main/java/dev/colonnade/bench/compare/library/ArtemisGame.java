package dev.colonnade.bench.compare.library;

import com.artemis.ArchetypeBuilder;
import com.artemis.ComponentMapper;
import dev.colonnade.bench.compare.library.Mutable.Armour;
import dev.colonnade.bench.compare.library.Mutable.Dice;
import dev.colonnade.bench.compare.library.Mutable.Health;
import dev.colonnade.bench.compare.library.Mutable.Plan;
import dev.colonnade.bench.compare.library.Mutable.Position;
import dev.colonnade.bench.compare.library.Mutable.Velocity;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Trial;
import java.util.Arrays;

/** The game on Artemis. */
final class ArtemisGame extends ArtemisScene implements Trial {
    private final ComponentMapper<Dice> dice = world.getMapper(Dice.class);
    private final ComponentMapper<Health> healths = world.getMapper(Health.class);
    private final ComponentMapper<Armour> armours = world.getMapper(Armour.class);
    private final ComponentMapper<Plan> plans = world.getMapper(Plan.class);
    private final int[] screen = Rules.screen();

    ArtemisGame(int entities) {
        var fighter = new ArchetypeBuilder()
                .add(Position.class)
                .add(Velocity.class)
                .add(Dice.class)
                .add(Health.class)
                .add(Armour.class)
                .add(Plan.class)
                .build(world);
        for (int i = 0; i < entities; i++) {
            int id = spawn(fighter, i);
            dice.get(id).start(i);
            armours.get(id).start(i);
            plans.get(id).start(i);
        }
        world.process();
    }

    /** Every entity matches every system, so one subscription serves all eight. */
    @Override
    public void run() {
        int[] ids = moving.getEntities().getData();
        int size = moving.getEntities().size();
        roll(ids, size);
        steer(ids, size);
        plan(ids, size);
        move();
        wrap(ids, size);
        fight(ids, size);
        age(ids, size);
        draw(ids, size);
    }

    private void roll(int[] ids, int size) {
        for (int i = 0; i < size; i++) {
            dice.get(ids[i]).roll();
        }
    }

    private void steer(int[] ids, int size) {
        for (int i = 0; i < size; i++) {
            velocities.get(ids[i]).steer(dice.get(ids[i]));
        }
    }

    private void plan(int[] ids, int size) {
        for (int i = 0; i < size; i++) {
            plans.get(ids[i]).advance(positions.get(ids[i]), velocities.get(ids[i]));
        }
    }

    private void wrap(int[] ids, int size) {
        for (int i = 0; i < size; i++) {
            positions.get(ids[i]).wrap();
        }
    }

    private void fight(int[] ids, int size) {
        for (int i = 0; i < size; i++) {
            healths.get(ids[i]).fight(armours.get(ids[i]), dice.get(ids[i]));
        }
    }

    private void age(int[] ids, int size) {
        for (int i = 0; i < size; i++) {
            healths.get(ids[i]).age();
        }
    }

    private void draw(int[] ids, int size) {
        for (int i = 0; i < size; i++) {
            positions.get(ids[i]).draw(screen, healths.get(ids[i]));
        }
    }

    @Override
    public long checksum() {
        return Arrays.hashCode(screen)
                + sum(id -> positions.get(id).digest()
                        + healths.get(id).points
                        + plans.get(id).digest());
    }
}
