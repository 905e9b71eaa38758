package dev.colonnade.bench.compare.workload;

/**
 * The values and the arithmetic that all libraries share. A frame of the game runs roll, steer, {@link Planning plan},
 * move, wrap, fight, age and draw, in that order. Every factor is a power of two, so a fused multiply-add in C++
 * gives the same bits.
 */
public final class Rules {
    public static final float DT = 1f / 64;
    /** The width and height of the game's field, and of the screen on which it is drawn. */
    public static final int SIDE = 256;

    public static final int FULL_HEALTH = 100;
    public static final int SYSTEMS = 8;

    private Rules() {}

    /** Returns the first value of one axis of a position. */
    public static float position(int entity, int axis) {
        return (entity >>> (axis * 6)) & (SIDE - 1);
    }

    /** Returns the first value of one axis of a velocity. */
    public static float velocity(int entity, int axis) {
        return ((entity >>> axis) & 15) - 7.5f;
    }

    /** Returns the first state of an entity's dice, which is never 0. */
    public static int dice(int entity) {
        return (entity + 1) * 0x9E3779B9;
    }

    /** Returns how much of each blow an entity is spared. */
    public static int armour(int entity) {
        return entity & 7;
    }

    /** Returns the next random number, by xorshift. The state is a component, so every library draws the same ones. */
    public static int roll(int dice) {
        int a = dice ^ (dice << 13);
        int b = a ^ (a >>> 17);
        return b ^ (b << 5);
    }

    /** Tells whether an entity takes a new heading, as one in eight does. */
    public static boolean turns(int dice) {
        return (dice & 7) == 0;
    }

    /** Returns one axis of a new heading. */
    public static float heading(int dice, int axis) {
        return ((dice >>> (8 + axis * 8)) & 255) - 127.5f;
    }

    /** Brings a coordinate that has left the field back in at the other side. */
    public static float wrap(float coordinate) {
        if (coordinate < 0) {
            return coordinate + SIDE;
        }
        return coordinate >= SIDE ? coordinate - SIDE : coordinate;
    }

    /** Returns the health that is left after a random blow, which only the living take. */
    public static int fight(int points, Status status, int armour, int dice) {
        int damage = ((dice >>> 3) & 31) - armour;
        return status == Status.ALIVE && damage > 0 ? points - damage : points;
    }

    /** Returns the status one frame later. */
    public static Status age(Status status, int points) {
        if (status == Status.DEAD) {
            return Status.SPAWNING;
        }
        return points > 0 ? Status.ALIVE : Status.DEAD;
    }

    /** Returns the health one frame later: the dead start afresh. */
    public static int heal(Status status, int points) {
        return status == Status.DEAD ? FULL_HEALTH : points;
    }

    /** Returns an empty screen. */
    public static int[] screen() {
        return new int[SIDE * SIDE];
    }

    /** Draws an entity. It adds to the pixel, so the picture does not depend on the order of the entities. */
    @SuppressWarnings("EnumOrdinal") // The C++ driver draws the same number.
    public static void draw(int[] screen, float x, float y, Status status) {
        screen[pixel(x, y)] += status.ordinal() + 1;
    }

    /** Returns the index of a position on the screen. */
    public static int pixel(float x, float y) {
        return ((int) y & (SIDE - 1)) * SIDE + ((int) x & (SIDE - 1));
    }

    /** Returns a number that depends on every bit of a position. */
    public static long digest(float x, float y, float z) {
        return Float.floatToRawIntBits(x) + 3L * Float.floatToRawIntBits(y) + 5L * Float.floatToRawIntBits(z);
    }
}
