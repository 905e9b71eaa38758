package dev.colonnade.core.pass;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.spi.Image;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.SlabPool;
import java.util.BitSet;
import java.util.function.Consumer;

/** Finds the entities that match a query and did not at a system's last successful run. */
public final class EnterTracker {
    private final Query query;
    private final SystemState systemState;
    private final EntityTable entities;
    private final SlabPool pool;

    /** Per slot, the generation of the entity that matched and the attempt in which it did. */
    private LongArray confirmed;

    private LongArray tentative;
    private int confirmedAttempt = -1;
    private int attempt;

    /** The slots of entities that matched at a checkpoint, and had stopped when the world was rewound to it. */
    private final BitSet reappeared = new BitSet();

    public EnterTracker(SystemBinding system, Query query) {
        Storage storage = system.engine.storage;
        system.declare(query);
        system.seen.tracksEntering = true;
        this.systemState = system.systemState;
        this.query = query;
        this.entities = storage.entities;
        this.pool = storage.pool;
        this.confirmed = new LongArray(storage.pool);
        this.tentative = new LongArray(storage.pool);
    }

    /** Visits the entities that have started to match, on the calling thread. */
    public void visit(ThreadContext threadContext, Consumer<Entity> visitor) {
        attempt++;
        tentative.reserveUpTo(entities.slots());
        // Only for this visit: a body that is split by chunk would race if it could select the rows that it writes.
        boolean added = systemState.queries.add(query);
        try {
            threadContext.select(query).forEach(entity -> {
                tentative.set(entity.index(), stamp(entity, attempt));
                if (confirmed.get(entity.index()) != stamp(entity, confirmedAttempt)
                        || (systemState.catchingUp && reappeared.get(entity.index()))) {
                    visitor.accept(entity);
                }
            });
        } finally {
            if (added) {
                systemState.queries.remove(query);
            }
        }
    }

    /** Makes the last visit the one to compare with. */
    public void confirm() {
        LongArray older = confirmed;
        confirmed = tentative;
        tentative = older;
        confirmedAttempt = attempt;
        reappeared.clear();
    }

    /** Makes every matching entity a newcomer. */
    public void forget() {
        confirmedAttempt = -1;
    }

    /** Returns a checkpoint's buffer. Attempts keep counting up, so the stamps of undone runs match nothing. */
    public Image newImage() {
        LongArray copy = new LongArray(pool);
        return new Image() {
            private int copiedAttempt;

            @Override
            public void prepareCapture() {
                copy.reserveLike(confirmed);
            }

            @Override
            public void capture() {
                copy.copyFrom(confirmed);
                copiedAttempt = confirmedAttempt;
            }

            @Override
            public void prepareRewind() {
                confirmed.reserveLike(copy);
            }

            @Override
            public void rewind() {
                for (int slot = 0; systemState.catchingUp && slot < entities.slots(); slot++) {
                    long then = copy.get(slot);
                    long now = confirmed.get(slot);
                    if ((int) then == copiedAttempt && ((int) now != confirmedAttempt || (then ^ now) >>> 32 != 0)) {
                        reappeared.set(slot);
                    }
                }
                confirmed.copyFrom(copy);
                confirmedAttempt = copiedAttempt;
            }

            @Override
            public void release() {
                copy.release();
            }
        };
    }

    public void release() {
        confirmed.release();
        tentative.release();
    }

    private static long stamp(Entity entity, int number) {
        return (long) entity.generation() << 32 | Integer.toUnsignedLong(number);
    }
}
