package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.library.Mutable.Part;
import dev.colonnade.bench.compare.workload.EverydayRules;
import dev.colonnade.bench.compare.workload.Rules;

/** The everyday workloads' components, for the libraries that store objects. Each library adds those that hold a handle. */
public final class MutableEveryday {
    private MutableEveryday() {}

    public static final class Place extends Part {
        float x;
        float y;

        Place start(int entity, int side) {
            return at(EverydayRules.position(entity, 0, side), EverydayRules.position(entity, 1, side));
        }

        Place at(float newX, float newY) {
            x = newX;
            y = newY;
            return this;
        }

        void sail(Heading heading, Drive drive) {
            float distance = drive.speed * Rules.DT;
            x += (float) Math.cos(heading.radians) * distance;
            y += (float) Math.sin(heading.radians) * distance;
        }

        void drift(Motion motion, int side) {
            x = EverydayRules.drift(x, motion.x, side);
            y = EverydayRules.drift(y, motion.y, side);
        }

        long digest() {
            return EverydayRules.digest(x, y);
        }
    }

    public static final class Motion extends Part {
        float x;
        float y;

        Motion start(int entity) {
            x = EverydayRules.velocity(entity, 0);
            y = EverydayRules.velocity(entity, 1);
            return this;
        }

        void steer(Place from, Place goal) {
            float dx = goal.x - from.x;
            float dy = goal.y - from.y;
            float pull = EverydayRules.pull(dx, dy);
            x += dx * pull;
            y += dy * pull;
        }

        long digest() {
            return EverydayRules.digest(x, y);
        }
    }

    public static final class Heading extends Part {
        float radians;

        Heading start(int entity) {
            radians = EverydayRules.heading(entity);
            return this;
        }

        void turn(Drive drive) {
            radians += drive.turnRate * Rules.DT;
        }
    }

    public static final class Drive extends Part {
        float turnRate;
        float speed;

        Drive start(int entity) {
            turnRate = EverydayRules.turnRate(entity);
            speed = EverydayRules.speed(entity);
            return this;
        }
    }

    public static final class Life extends Part {
        int frames = EverydayRules.LIFE_SPAN;

        Life start(int entity) {
            frames = EverydayRules.life(entity);
            return this;
        }
    }

    public static final class Local extends Part {
        float x;
        float y;

        Local start(int entity) {
            x = EverydayRules.position(entity, 0, Rules.SIDE);
            y = EverydayRules.position(entity, 1, Rules.SIDE);
            return this;
        }

        void slide() {
            x += Rules.DT;
            y -= Rules.DT;
        }
    }

    /** It refers straight to its parent's global position, which spares a lookup. The root's is one at the origin. */
    public static final class Global extends Part {
        float x;
        float y;
        private Global parent = this;

        Global below(Global above) {
            parent = above;
            return this;
        }

        void follow(Local local) {
            x = parent.x + local.x;
            y = parent.y + local.y;
        }

        long digest() {
            return EverydayRules.digest(x, y);
        }
    }

    public static final class Burning extends Part {
        int damage;

        void burn(Place place) {
            damage += (int) place.x;
        }
    }

    public static final class Pull extends Part {
        float x;
        float y;
        float vx;
        float vy;
        int count;

        long digest() {
            return EverydayRules.digest(x, y) + EverydayRules.digest(vx, vy) + count;
        }
    }
}
