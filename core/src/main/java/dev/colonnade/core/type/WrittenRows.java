package dev.colonnade.core.type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * The rows in which an indexed type was written, or to which it moved, since its index last looked. Any thread may mark
 * rows. They are taken only while no other thread writes the type, which the declarations ensure.
 */
public final class WrittenRows {
    /** Receives a marked row, which may no longer be in use. */
    public interface Visitor {
        void visit(int chunk, int row);
    }

    private static final int WORDS = 64;

    private static final class Marks {
        final int chunk;
        final AtomicLongArray rows = new AtomicLongArray(WORDS);

        /** A bit for each word of {@link #rows} that has a mark. The chunk is queued if there is any. */
        final AtomicLong words = new AtomicLong();

        Marks(int chunk) {
            this.chunk = chunk;
        }
    }

    private record Run(int chunk, int from, int to) {}

    private final List<Marks> queue = new ArrayList<>();

    /** The runs that a writable view is open on, which can change at any time. */
    private final List<Run> held = new ArrayList<>();

    private volatile @Nullable Marks[] byChunk = new Marks[0];

    /** False while the index has to be rebuilt anyway. */
    private boolean listening;

    public void mark(int chunk, int from, int to) {
        if (!listening || from == to) {
            return;
        }
        @Nullable Marks[] known = byChunk;
        Marks marks = chunk < known.length ? known[chunk] : null;
        marks = marks == null ? create(chunk) : marks;
        for (int word = from >>> 6; word << 6 < to; word++) {
            long bits = (word == from >>> 6 ? -1L << from : -1L) & (word == (to - 1) >>> 6 ? -1L >>> -to : -1L);
            if ((marks.rows.get(word) & bits) != bits
                    && marks.rows.getAndAccumulate(word, bits, WrittenRows::or) == 0
                    && marks.words.getAndAccumulate(1L << word, WrittenRows::or) == 0) {
                enqueue(marks);
            }
        }
    }

    /** Keeps some rows marked until {@link #letGo}. Only the calling thread holds rows. */
    public void hold(int chunk, int from, int to) {
        held.add(new Run(chunk, from, to));
        mark(chunk, from, to);
    }

    /** Ends the latest {@link #hold}. */
    public void letGo() {
        held.removeLast();
    }

    public boolean isListening() {
        return listening;
    }

    public boolean isEmpty() {
        return queue.isEmpty();
    }

    /** Hands the marked rows over, and unmarks all that are not held. */
    public void take(Visitor visitor) {
        for (int i = 0; i < queue.size(); i++) {
            Marks marks = queue.get(i);
            for (long words = marks.words.getPlain(); words != 0; words &= words - 1) {
                int word = Long.numberOfTrailingZeros(words);
                long rows = marks.rows.getPlain(word);
                marks.rows.setPlain(word, 0);
                for (; rows != 0; rows &= rows - 1) {
                    visitor.visit(marks.chunk, word << 6 | Long.numberOfTrailingZeros(rows));
                }
            }
            marks.words.setPlain(0);
        }
        queue.clear();
        markHeld();
    }

    /** Drops all marks, and says whether to take new ones. */
    public void restart(boolean listen) {
        queue.clear();
        byChunk = new Marks[0];
        listening = listen;
        markHeld();
    }

    private static long or(long old, long more) {
        return old | more;
    }

    private void markHeld() {
        for (int i = 0; i < held.size(); i++) {
            mark(held.get(i).chunk, held.get(i).from, held.get(i).to);
        }
    }

    private synchronized Marks create(int chunk) {
        @Nullable Marks[] known = chunk < byChunk.length ? byChunk : Arrays.copyOf(byChunk, 2 * chunk + 1);
        Marks marks = known[chunk];
        if (marks == null) {
            marks = new Marks(chunk);
            known[chunk] = marks;
            byChunk = known;
        }
        return marks;
    }

    private synchronized void enqueue(Marks marks) {
        queue.add(marks);
    }
}
