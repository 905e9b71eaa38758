package dev.colonnade.examples.models;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;

/** Draws in the cells of a square lattice, each so many pixels wide. */
record CellPainter(Graphics2D canvas, double width) {
    void square(int x, int y, Color colour) {
        canvas.setColor(colour);
        canvas.fill(new Rectangle2D.Double(x * width, y * width, width, width));
    }

    void disc(int x, int y, Color colour) {
        canvas.setColor(colour);
        canvas.fill(new Ellipse2D.Double((x + 0.1) * width, (y + 0.1) * width, 0.8 * width, 0.8 * width));
    }
}
