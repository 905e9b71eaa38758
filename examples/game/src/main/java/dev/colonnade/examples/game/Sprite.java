package dev.colonnade.examples.game;

/**
 * How an entity looks. The size is half of its side. The colour is ARGB, already multiplied by its alpha, so one whose
 * alpha is 0 adds light to what lies behind it.
 */
record Sprite(Shape shape, float size, int colour) {
    /** An outline in the square from -1 to 1, which faces along x. */
    enum Shape {
        SQUARE,
        DISC,
        RING,
        DART,
        GUN;

        boolean covers(float x, float y) {
            float squared = x * x + y * y;
            return switch (this) {
                case SQUARE -> true;
                case DISC -> squared < 1;
                case RING -> squared < 1 && squared > 0.75f;
                case DART -> Math.abs(y) < 0.3f * (1 - x) && x > -0.6f - Math.abs(y) * 0.7f;
                case GUN -> squared < 0.13f || (x > 0 && Math.abs(y) < 0.13f);
            };
        }
    }

    Sprite grown(float by) {
        return new Sprite(shape, size + by, colour);
    }

    Sprite dimmed(float factor) {
        int dimmed = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            dimmed |= (int) ((colour >>> shift & 0xFF) * factor) << shift;
        }
        return new Sprite(shape, size, dimmed);
    }
}
