package dev.colonnade.examples.game;

import static dev.colonnade.examples.game.Batch.LAYOUT;
import static dev.colonnade.examples.game.Movement.FACING_X;
import static dev.colonnade.examples.game.Movement.FACING_Y;
import static dev.colonnade.examples.game.Movement.SPEED;
import static dev.colonnade.examples.game.Movement.X;
import static dev.colonnade.examples.game.Movement.Y;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.colonnade.core.FloatField;
import dev.colonnade.examples.game.Sprite.Shape;
import java.awt.image.BufferedImage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** A display for machines without a screen. It keeps the last frame's instances, and paints them when asked. */
final class SoftwareDisplay implements Display {
    private static final float PIXELS_PER_UNIT = (float) PIXELS_ACROSS / WIDTH;
    /** Along each side of a pixel. */
    private static final int SAMPLES = 3;

    private static final Shape[] SHAPES = Shape.values();

    private MemorySegment memory = MemorySegment.NULL;
    private int instances;
    private float lag;

    @Override
    public MemorySegment begin(long bytes) {
        if (memory.byteSize() < bytes) {
            memory = Arena.ofAuto().allocate(bytes + bytes / 8, Float.BYTES);
        }
        return memory;
    }

    @Override
    public void end(int instances, float lag) {
        this.instances = instances;
        this.lag = lag;
    }

    @Override
    public BufferedImage picture() {
        int[] pixels = new int[PIXELS_ACROSS * PIXELS_DOWN];
        Arrays.fill(pixels, BACKGROUND);
        for (long i = 0; i < instances; i++) {
            paint(memory.asSlice(i * LAYOUT.stride()), pixels);
        }
        var picture = new BufferedImage(PIXELS_ACROSS, PIXELS_DOWN, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, PIXELS_ACROSS, PIXELS_DOWN, pixels, 0, PIXELS_ACROSS);
        return picture;
    }

    private void paint(MemorySegment instance, int[] pixels) {
        var facing = new Vec(read(instance, FACING_X), read(instance, FACING_Y));
        Vec centre = new Vec(read(instance, X), read(instance, Y))
                .minus(facing.times(read(instance, SPEED) * lag))
                .plus(new Vec(WIDTH / 2f, HEIGHT / 2f))
                .times(PIXELS_PER_UNIT);
        float size = read(instance, Batch.SIZE) * PIXELS_PER_UNIT;
        int colour = instance.get(JAVA_INT, LAYOUT.offset(Batch.COLOUR));
        Shape shape = SHAPES[instance.get(JAVA_BYTE, LAYOUT.offset(Batch.SHAPE))];

        float reach = size * (Math.abs(facing.x()) + Math.abs(facing.y()));
        float right = Math.min(PIXELS_ACROSS, centre.x() + reach), bottom = Math.min(PIXELS_DOWN, centre.y() + reach);
        for (int y = Math.max(0, (int) (centre.y() - reach)); y < bottom; y++) {
            for (int x = Math.max(0, (int) (centre.x() - reach)); x < right; x++) {
                float covered = coverage(shape, facing.times(1 / size), new Vec(x, y).minus(centre));
                pixels[y * PIXELS_ACROSS + x] = blend(pixels[y * PIXELS_ACROSS + x], colour, covered);
            }
        }
    }

    private static float read(MemorySegment instance, FloatField field) {
        return instance.get(JAVA_FLOAT, LAYOUT.offset(field));
    }

    /** Returns the part of a pixel that a shape covers. The axis turns and scales pixels into the shape's square. */
    private static float coverage(Shape shape, Vec axis, Vec corner) {
        float covered = 0;
        for (int row = 0; row < SAMPLES; row++) {
            for (int column = 0; column < SAMPLES; column++) {
                float x = corner.x() + (column + 0.5f) / SAMPLES, y = corner.y() + (row + 0.5f) / SAMPLES;
                float along = x * axis.x() + y * axis.y(), across = y * axis.x() - x * axis.y();
                covered += Math.abs(along) <= 1 && Math.abs(across) <= 1 && shape.covers(along, across) ? 1 : 0;
            }
        }
        return covered / (SAMPLES * SAMPLES);
    }

    private static int blend(int behind, int colour, float covered) {
        float kept = 1 - covered * (colour >>> 24) / 255;
        int blended = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            blended |= Math.min(255, Math.round((behind >> shift & 0xFF) * kept + (colour >> shift & 0xFF) * covered))
                    << shift;
        }
        return blended;
    }
}
