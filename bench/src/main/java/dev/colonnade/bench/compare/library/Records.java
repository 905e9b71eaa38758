package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.workload.Planning;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Status;
import dev.colonnade.core.Bundle;

/** Colonnade's components and bundles in the swarm and the game. */
final class Records {
    private Records() {}

    record Position(float x, float y, float z) {
        static Position first(int entity) {
            return new Position(Rules.position(entity, 0), Rules.position(entity, 1), Rules.position(entity, 2));
        }

        long digest() {
            return Rules.digest(x, y, z);
        }
    }

    record Velocity(float x, float y, float z) {
        static Velocity first(int entity) {
            return new Velocity(Rules.velocity(entity, 0), Rules.velocity(entity, 1), Rules.velocity(entity, 2));
        }
    }

    record Body(Position position, Velocity velocity) implements Bundle {}

    record Dice(int state) {}

    record Armour(int rating) {}

    record Health(int points, Status status) {}

    record Xoshiro(int s0, int s1, int s2, int s3) {
        int output() {
            return Planning.output(s1);
        }

        Xoshiro next() {
            int t2 = s2 ^ s0;
            int t3 = s3 ^ s1;
            return new Xoshiro(s0 ^ t3, s1 ^ t2, t2 ^ (s1 << 9), Integer.rotateLeft(t3, 11));
        }
    }

    record Plan(int frames, int goal, double budget, short range, byte tactic, boolean bold, Xoshiro random) {
        static Plan first(int entity) {
            var random = new Xoshiro(
                    Planning.seed(entity, 0),
                    Planning.seed(entity, 1),
                    Planning.seed(entity, 2),
                    Planning.seed(entity, 3));
            return new Plan(0, 0, 0, (short) 0, (byte) 0, false, random);
        }

        Plan at(int frame) {
            return new Plan(frame, goal, budget, range, tactic, bold, random);
        }

        long digest() {
            return Planning.digest(frames, goal, budget, range, tactic, bold)
                    + Planning.digest(random.s0(), random.s1(), random.s2(), random.s3());
        }
    }

    record Planner(Plan plan, Velocity velocity) implements Bundle {}

    record Fighter(Position position, Velocity velocity, Dice dice, Health health, Armour armour, Plan plan)
            implements Bundle {}

    record Shield(int strength) {}

    record Tag0() {}

    record Tag1() {}

    record Tag2() {}

    record Tag3() {}

    record Tag4() {}

    record Tag5() {}

    record Tag6() {}

    record Tag7() {}
}
