package dev.colonnade.core.spi;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.Actor;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.core.view.RunEntities;

/** The run of rows that a lane's {@link RunVisitor} is walking. Its entities are numbered from 0. */
public final class Visit {
    /** The most entities in a run. */
    public static final int LONGEST = Chunk.ROWS;

    private final Access access;
    private final RowCursor cursor;
    private final long[] words = new long[LONGEST];
    private final RunEntities entities = new RunEntities();

    /** The cursor is the lane's outermost. */
    Visit(Access access, RowCursor cursor) {
        this.access = access;
        this.cursor = cursor;
    }

    Visit open() {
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
        Actor actor = access.requireActor();
        of.array.gather(entities.slots, size(), entities.consecutive, words);
        if (actor.undoesWrites) {
            access.journal.words.save(actor, of.array, entities.slots, words, size());
        }
    }
}
