package dev.colonnade.bench.compare.workload;

/** The values and the arithmetic that all libraries share in the {@link Everyday} workloads. */
public final class EverydayRules {
    /** The frames that an entity lives, so one in so many is replaced in each. */
    public static final int LIFE_SPAN = 1000;

    /** One entity in so many has the rare component. */
    public static final int RARITY = 1000;

    private static final int FAN_OUT = 4;
    private static final int PER_CELL = 4;
    /** Positions are multiples of 1/256, so that sums over neighbours are exact in any order. */
    private static final int STEPS = 256;

    private EverydayRules() {}

    /** Returns the first value of one axis of a position, in a square field. */
    public static float position(int entity, int axis, int side) {
        return (float) pick(entity, axis, side * STEPS) / STEPS;
    }

    /** Returns the first value of one axis of a velocity. */
    public static float velocity(int entity, int axis) {
        return (pick(entity, 2 + axis, 64) - 32) / 4f;
    }

    /** Returns the first heading, in radians. */
    public static float heading(int entity) {
        return pick(entity, 4, 6434) / 1024f;
    }

    public static float turnRate(int entity) {
        return pick(entity, 5, 2048) / 1024f - 1;
    }

    public static float speed(int entity) {
        return 10 + pick(entity, 6, 50);
    }

    /** Returns the frames that an entity of the first generation has left. */
    public static int life(int entity) {
        return 1 + pick(entity, 7, LIFE_SPAN);
    }

    /** Returns the other entity towards which one steers. */
    public static int target(int entity, int entities) {
        return (entity + 1 + pick(entity, 7, entities - 1)) % entities;
    }

    /** Returns the factor by which an offset to the target changes a velocity in one frame. */
    public static float pull(float dx, float dy) {
        return Rules.DT / (float) Math.sqrt(dx * dx + dy * dy + 1);
    }

    /** Returns the parent of any entity but the first. Parents come before their children. */
    public static int parent(int entity) {
        return (entity - 1) / FAN_OUT;
    }

    /** Tells whether an entity has the rare component, as a random one of every {@link #RARITY} in a row does. */
    public static boolean burns(int entity) {
        return entity % RARITY == pick(entity / RARITY, 7, RARITY);
    }

    /** Returns the side of the field in which so many neighbours lie four to a unit square. */
    public static int side(int entities) {
        return (int) Math.ceil(Math.sqrt((double) entities / PER_CELL));
    }

    /** Returns a coordinate one frame later, in a field whose opposite edges meet. */
    public static float drift(float coordinate, float velocity, int side) {
        float next = coordinate + velocity * Rules.DT;
        if (next < 0) {
            return next + side;
        }
        return next >= side ? next - side : next;
    }

    /** Returns a number that is close for close vectors. It drops the signs, or opposite offsets would cancel. */
    public static long digest(float x, float y) {
        return (long) (Math.abs(x) * 65536) + 3 * (long) (Math.abs(y) * 65536);
    }

    /** Returns a number below the bound that follows no pattern which a branch predictor could learn. */
    private static int pick(int entity, int field, int bound) {
        int a = Rules.dice(8 * entity + field);
        int b = (a ^ (a >>> 16)) * 0x85EBCA6B;
        int c = (b ^ (b >>> 13)) * 0xC2B2AE35;
        return Integer.remainderUnsigned(c ^ (c >>> 16), bound);
    }
}
