package dev.colonnade.core.pass;

import dev.colonnade.core.attachment.EntityWords;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.core.view.RunEntities;

/** The run of rows that one thread's {@link RunVisitor} is walking. Its entities are numbered from 0. */
public final class EntityRun {
    /** The most entities in a run. */
    public static final int LONGEST = Chunk.ROWS;

    private final Access access;
    private final RowCursor cursor;
    private final long[] words = new long[LONGEST];
    private final RunEntities entities = new RunEntities();

    /** The cursor is the thread's outermost. */
    EntityRun(Access access, RowCursor cursor) {
        this.access = access;
        this.cursor = cursor;
    }

    EntityRun open() {
        entities.load(access.storage.entities, cursor.chunk(), cursor.from, cursor.to);
        return this;
    }

    public int size() {
        return cursor.to - cursor.from;
    }

    public long[] handles() {
        return entities.handles;
    }

    /** Returns the words that were loaded last. */
    public long[] words() {
        return words;
    }

    /** Makes one of the run's entities the one being visited. */
    public void moveTo(int index) {
        cursor.row = cursor.from + index;
    }

    /** Reads the words of all the run's entities at once, and journals them. */
    public void load(EntityWords of) {
        SystemState systemState = access.requireSystem();
        of.array.gather(entities.slots, size(), entities.consecutive, words);
        if (systemState.undoesWrites) {
            access.journal.words.save(systemState, of.array, entities.slots, words, size());
        }
    }
}
