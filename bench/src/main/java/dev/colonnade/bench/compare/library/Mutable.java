package dev.colonnade.bench.compare.library;

import com.artemis.PooledComponent;
import dev.colonnade.bench.compare.workload.Planning;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Status;
import java.util.List;

/** The components of the libraries that store objects. One class suits all three, whose base types have no fields. */
public final class Mutable {
    /** The tag types. Artemis builds its components by reflection, so every class here is public. */
    static final List<Class<? extends Part>> TAG_TYPES =
            List.of(Tag0.class, Tag1.class, Tag2.class, Tag3.class, Tag4.class, Tag5.class, Tag6.class, Tag7.class);

    /** One instance of each tag type, to be shared by all entities. */
    static final List<Part> TAGS =
            List.of(new Tag0(), new Tag1(), new Tag2(), new Tag3(), new Tag4(), new Tag5(), new Tag6(), new Tag7());

    private Mutable() {}

    public abstract static class Part extends com.artemis.Component implements com.badlogic.ashley.core.Component {}

    public static final class Position extends Part {
        float x;
        float y;
        float z;

        Position start(int entity) {
            x = Rules.position(entity, 0);
            y = Rules.position(entity, 1);
            z = Rules.position(entity, 2);
            return this;
        }

        void move(Velocity velocity) {
            x += velocity.x * Rules.DT;
            y += velocity.y * Rules.DT;
            z += velocity.z * Rules.DT;
        }

        void wrap() {
            x = Rules.wrap(x);
            y = Rules.wrap(y);
            z = Rules.wrap(z);
        }

        void draw(int[] screen, Health health) {
            Rules.draw(screen, x, y, health.status);
        }

        long digest() {
            return Rules.digest(x, y, z);
        }
    }

    public static final class Velocity extends Part {
        float x;
        float y;
        float z;

        Velocity start(int entity) {
            x = Rules.velocity(entity, 0);
            y = Rules.velocity(entity, 1);
            z = Rules.velocity(entity, 2);
            return this;
        }

        void steer(Dice dice) {
            if (Rules.turns(dice.state)) {
                x = Rules.heading(dice.state, 0);
                y = Rules.heading(dice.state, 1);
                z = Rules.heading(dice.state, 2);
            }
        }
    }

    public static final class Dice extends Part {
        int state;

        Dice start(int entity) {
            state = Rules.dice(entity);
            return this;
        }

        void roll() {
            state = Rules.roll(state);
        }
    }

    public static final class Armour extends Part {
        int rating;

        Armour start(int entity) {
            rating = Rules.armour(entity);
            return this;
        }
    }

    public static final class Health extends Part {
        int points = Rules.FULL_HEALTH;
        Status status = Status.SPAWNING;

        void fight(Armour armour, Dice dice) {
            points = Rules.fight(points, status, armour.rating, dice.state);
        }

        void age() {
            var next = Rules.age(status, points);
            points = Rules.heal(status, points);
            // Storing a reference costs a write barrier, and most frames change nothing.
            if (next != status) {
                status = next;
            }
        }
    }

    public static final class Plan extends Part {
        int frames;
        int goal;
        double budget;
        short range;
        byte tactic;
        boolean bold;
        int s0;
        int s1;
        int s2;
        int s3;

        Plan start(int entity) {
            s0 = Planning.seed(entity, 0);
            s1 = Planning.seed(entity, 1);
            s2 = Planning.seed(entity, 2);
            s3 = Planning.seed(entity, 3);
            return this;
        }

        void advance(Position position, Velocity velocity) {
            if (++frames % Planning.PERIOD != 0) {
                return;
            }
            if (position.x > position.y) {
                velocity.x = Planning.fast(next());
                velocity.y = Planning.slow(next());
            } else {
                velocity.x = Planning.slow(next());
                velocity.y = Planning.fast(next());
            }
            goal = next();
            budget = Planning.budget(budget, goal);
            range = Planning.range(goal);
            tactic = Planning.tactic(goal);
            bold = goal < 0;
        }

        private int next() {
            int output = Planning.output(s1);
            int shifted = s1 << 9;
            s2 ^= s0;
            s3 ^= s1;
            s1 ^= s2;
            s0 ^= s3;
            s2 ^= shifted;
            s3 = Integer.rotateLeft(s3, 11);
            return output;
        }

        long digest() {
            return Planning.digest(frames, goal, budget, range, tactic, bold) + Planning.digest(s0, s1, s2, s3);
        }
    }

    /** Pooled, which spares Artemis a reflective call on every add. */
    public static final class Shield extends PooledComponent implements com.badlogic.ashley.core.Component {
        int strength;

        Shield start(int entity) {
            strength = entity;
            return this;
        }

        @Override
        protected void reset() {
            strength = 0;
        }
    }

    public static final class Tag0 extends Part {}

    public static final class Tag1 extends Part {}

    public static final class Tag2 extends Part {}

    public static final class Tag3 extends Part {}

    public static final class Tag4 extends Part {}

    public static final class Tag5 extends Part {}

    public static final class Tag6 extends Part {}

    public static final class Tag7 extends Part {}
}
