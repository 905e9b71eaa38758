package dev.colonnade.examples.game;

import java.awt.image.BufferedImage;
import java.lang.foreign.MemorySegment;

/** The service that shows a frame, which is an array of instances in the layout of {@link Batch}. */
interface Display {
    /** The part of the world that is in view, in its own units. */
    int WIDTH = 1600, HEIGHT = 900;

    /** The size of a picture, and at first of the window. */
    int PIXELS_ACROSS = 1280, PIXELS_DOWN = 720;

    int BACKGROUND = 0x060814;

    /** Returns memory for the next frame's instances. */
    MemorySegment begin(long bytes);

    /** Draws the instances in order, each as it was some seconds ago, so that motion is smooth between two steps. */
    void end(int instances, float lag);

    /** Returns the last frame. */
    BufferedImage picture();
}
