package dev.colonnade.examples.particles;

import java.awt.AWTError;
import java.awt.EventQueue;
import java.awt.HeadlessException;
import java.awt.Toolkit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import javax.swing.ImageIcon;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.WindowConstants;

/** Shows the simulation live, no faster than real time. */
final class Window implements AutoCloseable {
    private static final int WIDTH = 960;

    private final Film film = new Film(WIDTH, 1);
    private final JLabel picture = new JLabel(new ImageIcon(film.develop()));
    private final JFrame frame = new JFrame("Colonnade");
    private long lastShown = System.nanoTime();

    private Window() {
        frame.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
        frame.setResizable(false);
        frame.add(picture);
        frame.pack();
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
    }

    /** Opens a window, if there is a display. */
    static Optional<Window> open() {
        try {
            // The toolkit must start on this thread, or its failure to connect would be lost on Swing's.
            Toolkit.getDefaultToolkit().getScreenSize();
        } catch (HeadlessException | AWTError _) {
            return Optional.empty();
        }
        return Optional.of(CompletableFuture.supplyAsync(Window::new, EventQueue::invokeLater)
                .join());
    }

    /** Shows the current state, and returns whether the window is still open. */
    boolean show(Simulation simulation) {
        var icon = new ImageIcon(simulation.photograph(film));
        LockSupport.parkNanos(lastShown + (long) (Simulation.STEP * 1e9) - System.nanoTime());
        lastShown = System.nanoTime();
        return CompletableFuture.supplyAsync(
                        () -> {
                            picture.setIcon(icon);
                            return frame.isDisplayable();
                        },
                        EventQueue::invokeLater)
                .join();
    }

    @Override
    public void close() {
        EventQueue.invokeLater(frame::dispose);
    }
}
