package dev.colonnade.examples.game;

import static dev.colonnade.examples.game.Movement.FACING_X;
import static dev.colonnade.examples.game.Movement.FACING_Y;
import static dev.colonnade.examples.game.Movement.SPEED;
import static dev.colonnade.examples.game.Movement.X;
import static dev.colonnade.examples.game.Movement.Y;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.colonnade.core.Component;
import dev.colonnade.core.Field;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.PackLayout;
import dev.colonnade.core.Selection;
import dev.colonnade.examples.game.Sprite.Shape;
import java.lang.foreign.MemorySegment;

/** Fills a display's memory with instances: entities through {@code pack}, and boxes and text one at a time. */
final class Batch {
    static final FloatField SIZE = Component.of(Sprite.class).floatField("size");
    static final IntField COLOUR = Component.of(Sprite.class).intField("colour");
    static final Field SHAPE = Component.of(Sprite.class).field("shape");

    private static final Field[] FIELDS = {X, Y, FACING_X, FACING_Y, SPEED, SIZE, COLOUR, SHAPE};
    static final PackLayout LAYOUT = PackLayout.of(FIELDS);

    /** More than the squares of any screen's text. */
    private static final int SQUARES = 4096;

    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789>";
    /** Five rows of three dots for each letter. An octal digit is a row. */
    private static final int[] GLYPHS = {
        025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755,
        065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247,
        075557, 026227, 061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716, 046764
    };

    private MemorySegment memory = MemorySegment.NULL;
    private int count;

    void begin(Display display, int entities) {
        memory = display.begin((long) (entities + SQUARES) * LAYOUT.stride());
        count = 0;
    }

    void end(Display display, float lag) {
        display.end(count, lag);
    }

    /** Adds the selected entities that have a sprite and a position. */
    void add(Selection entities) {
        count += entities.pack(memory.asSlice((long) count * LAYOUT.stride()), FIELDS);
    }

    @SuppressWarnings("EnumOrdinal") // That is how pack writes an enum.
    void square(float x, float y, float side, int colour) {
        long at = (long) count++ * LAYOUT.stride();
        memory.set(JAVA_FLOAT, at + LAYOUT.offset(X), x);
        memory.set(JAVA_FLOAT, at + LAYOUT.offset(Y), y);
        memory.set(JAVA_FLOAT, at + LAYOUT.offset(FACING_X), 1);
        memory.set(JAVA_FLOAT, at + LAYOUT.offset(FACING_Y), 0);
        memory.set(JAVA_FLOAT, at + LAYOUT.offset(SPEED), 0);
        memory.set(JAVA_FLOAT, at + LAYOUT.offset(SIZE), side / 2);
        memory.set(JAVA_INT, at + LAYOUT.offset(COLOUR), colour);
        memory.set(JAVA_BYTE, at + LAYOUT.offset(SHAPE), (byte) Shape.SQUARE.ordinal());
    }

    /** Adds a line of capitals and digits, centred on a point, in dots of a given side. */
    void text(CharSequence text, float x, float y, float dot, int colour) {
        float left = x - (2 * text.length() - 1) * dot;
        for (int i = 0; i < text.length(); i++) {
            int letter = LETTERS.indexOf(text.charAt(i));
            for (int bit = 0; letter >= 0 && bit < 15; bit++) {
                if ((GLYPHS[letter] >> (14 - bit) & 1) != 0) {
                    int column = 4 * i + bit % 3, row = bit / 3 - 2;
                    square(left + column * dot, y + row * dot, dot, colour);
                }
            }
        }
    }
}
