package dev.colonnade.explorer;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.explorer.http.ExplorerBuilder;
import dev.colonnade.explorer.http.Server;
import dev.colonnade.scheduler.Schedule;
import java.net.URI;

/**
 * Serves a web page that shows a running schedule and its world, on the loopback address only.
 *
 * {@snippet :
 * try (var _ = Explorer.serve(schedule)) {
 *     while (running) {
 *         schedule.advance(dt);
 *     }
 * }
 * }
 *
 * <p>The world's thread answers the page just before a frame, so the page waits while no frames run. While no page is
 * open, frames do nothing for the explorer.
 */
public sealed interface Explorer extends AutoCloseable permits Server {
    /** Starts a read-only explorer on a free port, and prints its address to standard error. */
    static Explorer serve(Schedule schedule) {
        Explorer explorer = builder(schedule).start();
        System.err.println("Colonnade's explorer is at " + explorer.address());
        return explorer;
    }

    /** Starts configuring an explorer. */
    static Builder builder(Schedule schedule) {
        return new ExplorerBuilder(schedule);
    }

    /** Returns the page's address. It holds a random token, and whoever has that can use the page. */
    URI address();

    /** Stops serving, ends a pause, and has the next frame free the checkpoints. Any thread may call it, and twice. */
    @Override
    void close();

    /** Configures an explorer. A setting out of range is refused with {@link CoreError#INVALID_ARGUMENT}. */
    sealed interface Builder permits ExplorerBuilder {
        /** Sets the port. The default, 0, takes a free one. */
        Builder port(int number);

        /**
         * Lets the page pause, step, edit fields, switch groups, request states and rewind. A pause holds the world's
         * thread at the start of a frame, as a debugger would.
         */
        Builder editable();

        /**
         * Sets how many checkpoints an editable page keeps to rewind to, from 0 to 1,024; by default 8. Each is a copy of
         * the world, within the world's memory budget.
         */
        Builder checkpoints(int count);

        /**
         * Starts serving. It prints nothing, so show the {@link Explorer#address} yourself.
         *
         * @throws ColonnadeException {@link CoreError#IO_FAILED} if the port cannot be opened
         */
        Explorer start();
    }
}
