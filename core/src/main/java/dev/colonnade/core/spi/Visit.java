package dev.colonnade.core.spi;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.Actor;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.view.RowCursor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The run of rows that a lane's {@link RunVisitor} is walking. */
public final class Visit {
    private final Access access;
    private final EntityTable entities;
    private final RowCursor cursor;
    private final int[] slots = new int[Chunk.ROWS];
    private final long[] words = new long[Chunk.ROWS];

    /** The cursor is the lane's outermost. */
    Visit(Access access, RowCursor cursor) {
        this.access = access;
        this.entities = access.storage.entities;
        this.cursor = cursor;
    }

    Visit open() {
        Chunk chunk = cursor.chunk();
        MemorySegment.copy(chunk.data, ValueLayout.JAVA_INT, chunk.offset(0, cursor.from), slots, 0, size());
        return this;
    }

    public int size() {
        return cursor.to - cursor.from;
    }

    /** Makes one of the run's entities the one being visited, and returns its handle. */
    public long moveTo(int index) {
        cursor.row = cursor.from + index;
        return entities.handleAt(slots[index]);
    }

    /** Journals the words of all the run's entities at once. */
    public void save(EntityWords of) {
        Actor actor = access.requireActor();
        if (actor.undoesWrites) {
            of.array.gather(slots, size(), words);
            access.journal.words.save(actor, of.array, slots, words, size());
        }
    }
}
