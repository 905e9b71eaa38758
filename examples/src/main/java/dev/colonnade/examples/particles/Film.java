package dev.colonnade.examples.particles;

import java.awt.image.BufferedImage;
import java.util.Arrays;

/** Collects the light of particles, like a photographic plate: the more that cross a pixel, the brighter it is. */
final class Film {
    /** Red, green and blue, from the slowest particles to the fastest. */
    private static final float[][] PALETTE = {
        {0.02f, 0.10f, 0.70f},
        {0.03f, 0.45f, 1.00f},
        {0.55f, 0.16f, 0.85f},
        {1.00f, 0.16f, 0.22f},
        {1.00f, 0.48f, 0.06f},
        {1.00f, 0.85f, 0.45f}
    };

    private static final int CHANNELS = 3;
    /** The seconds in which a new particle reaches its full brightness. */
    private static final float FADE_IN = 3;
    /** The seconds of its path that a streak shows. */
    private static final float SHUTTER = 0.04f;

    private static final float SLOWEST = 0.15f;
    private static final float FASTEST = 1.35f;
    /** How much the logarithm lifts thin veils against dense folds. */
    private static final float CONTRAST = 1.5f;
    /** The density that shows as white, as a multiple of the mean. */
    private static final float WHITE = 9;

    private final int width;
    private final int height;
    private final int dots;
    private final float[] light;
    private final float[] colour = new float[CHANNELS];
    private long particles;

    /** Makes a film that draws each particle as so many dots along its path. More are smoother and slower. */
    Film(int width, int dots) {
        this.width = width;
        this.dots = dots;
        height = Math.round(width * Position.HALF_HEIGHT / Position.HALF_WIDTH);
        light = new float[width * height * CHANNELS];
    }

    /** Adds a particle as a short streak, coloured by its speed. */
    void expose(Position at, Velocity velocity, Life life) {
        particles++;
        float speed = (float) Math.sqrt(velocity.x() * velocity.x() + velocity.y() * velocity.y());
        float shade = Math.clamp((speed - SLOWEST) / (FASTEST - SLOWEST), 0, 0.999f) * (PALETTE.length - 1);
        float[] slower = PALETTE[(int) shade];
        float[] faster = PALETTE[(int) shade + 1];
        float glow = Math.min(1, life.age() * life.age() / (FADE_IN * FADE_IN)) / dots;
        for (int channel = 0; channel < CHANNELS; channel++) {
            colour[channel] = glow * (slower[channel] + (faster[channel] - slower[channel]) * (shade - (int) shade));
        }
        for (int dot = 0; dot < dots; dot++) {
            addDot(at.moved(velocity, -SHUTTER * dot / dots));
        }
    }

    /** Shares the current colour among the four nearest pixels. */
    private void addDot(Position at) {
        float x = (at.x() / Position.HALF_WIDTH + 1) * width / 2;
        float y = (1 - at.y() / Position.HALF_HEIGHT) * height / 2;
        if (x < 0 || y < 0 || x >= width - 1 || y >= height - 1) {
            return;
        }
        float right = x - (int) x;
        float down = y - (int) y;
        int above = (((int) y) * width + (int) x) * CHANNELS;
        int below = above + width * CHANNELS;
        for (int channel = 0; channel < CHANNELS; channel++) {
            light[above + channel] += colour[channel] * (1 - right) * (1 - down);
            light[above + CHANNELS + channel] += colour[channel] * right * (1 - down);
            light[below + channel] += colour[channel] * (1 - right) * down;
            light[below + CHANNELS + channel] += colour[channel] * right * down;
        }
    }

    /** Returns the picture, on a logarithmic scale that shows both thin veils and dense folds, and clears the film. */
    BufferedImage develop() {
        float gain = CONTRAST * width * height / Math.max(particles, 1);
        float scale = 255 / (float) Math.log1p(CONTRAST * WHITE);
        int[] pixels = new int[width * height];
        for (int i = 0; i < light.length; i++) {
            int level = light[i] == 0 ? 0 : (int) Math.min(255, Math.log(1 + light[i] * gain) * scale);
            pixels[i / CHANNELS] = (pixels[i / CHANNELS] << 8) | level;
        }
        Arrays.fill(light, 0);
        particles = 0;
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, width, height, pixels);
        return image;
    }
}
