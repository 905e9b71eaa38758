package dev.colonnade.scheduler.kernel;

import dev.colonnade.scheduler.graph.Item;
import dev.colonnade.scheduler.graph.Walk;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's list of the items of a {@link WalkStage}. Whenever the list is nearly full, the body runs on it. */
final class Items {
    /** There is always room for this many more. */
    static final int STEP = 32;

    /** The rows that are to walk. */
    final int[] rows = new int[Strip.ROWS];

    /** Where the body works. Its {@code owners} are the listed items' rows. */
    final Strip strip;

    int count;

    private final Strip outer;
    private @Nullable WalkStage walk;
    private @Nullable Lister lister;
    private @Nullable NeighbourLister neighbours;
    private @Nullable LinkLister links;

    /** A source of items. */
    interface Lister {
        /** Appends the items of some of the {@link Items#rows}, and asks {@link Items#goesOn} after each step. */
        void list(WalkStage walk, Object source, int rows);

        /** Fills a column with one value of each listed item. */
        void read(Item item, int detail, Object column, int count);
    }

    Items(Strip outer) {
        this.outer = outer;
        this.strip = new Strip(outer);
    }

    /** Takes the first of the {@link #rows} through all their items. */
    void walk(WalkStage stage, Object source, int rowCount) {
        strip.follow();
        walk = stage;
        count = 0;
        lister = listerOf(stage.kind);
        try {
            lister.list(stage, source, rowCount);
        } finally {
            walk = null;
        }
    }

    /**
     * Makes room for another step, and returns whether a row needs more items. One that may leave its loop is asked
     * after a few, so that a crowd is not listed in vain.
     */
    boolean goesOn(int row) {
        int going = Objects.requireNonNull(walk).going;
        if (count > Strip.ROWS - STEP || (going >= 0 && count >= STEP && strip.owners[count - STEP] == row)) {
            flush();
            return going < 0 || outer.ints[going][row] != 0;
        }
        return true;
    }

    /** Runs the body on the listed items, and empties the list. */
    void flush() {
        if (count > 0) {
            Objects.requireNonNull(walk).runBody(outer, strip, Objects.requireNonNull(lister), count);
            count = 0;
        }
    }

    private Lister listerOf(Walk.Kind kind) {
        if (kind == Walk.Kind.LINKS) {
            links = links != null ? links : new LinkLister(this, outer);
            return links;
        }
        neighbours = neighbours != null ? neighbours : new NeighbourLister(this, outer);
        return neighbours;
    }
}
