package dev.colonnade.examples.game;

/** A point or a direction. The origin is the middle of the screen, and y points down. */
record Vec(float x, float y) {
    static final Vec ZERO = new Vec(0, 0);
    static final Vec UP = new Vec(0, -1);

    Vec plus(Vec other) {
        return new Vec(x + other.x, y + other.y);
    }

    Vec minus(Vec other) {
        return new Vec(x - other.x, y - other.y);
    }

    Vec times(float factor) {
        return new Vec(x * factor, y * factor);
    }

    float length() {
        return (float) Math.sqrt(x * x + y * y);
    }

    /** Returns this direction with a length of 1, or zero if it has none. */
    Vec unit() {
        float length = length();
        return length > 0 ? times(1 / length) : ZERO;
    }

    Vec perpendicular() {
        return new Vec(-y, x);
    }
}
