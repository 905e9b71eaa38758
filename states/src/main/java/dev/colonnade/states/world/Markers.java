package dev.colonnade.states.world;

import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.LongArray;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * One machine's scope markers: a sparse set with a dense list of handles per scope, so that leaving a scope costs
 * nothing for the others. A despawn is not heard of. Its marker stays until the scope ends or the slot is marked again,
 * so the lists together never outgrow the world's slots.
 */
final class Markers {
    static final int NONE = -1;

    private final WorldAttachments attachments;

    /** Per slot, a scope and a position. An entry counts only if that position holds the slot, so none is ever erased. */
    private final LongArray places;

    /** Per slot, the generation of the entity that was marked last. */
    private final IntArray generations;

    private final LongArray[] handles;
    private final int[] sizes;
    private int additions;

    Markers(WorldAttachments attachments, int scopes) {
        this.attachments = attachments;
        this.places = new LongArray(attachments.pool());
        this.generations = new IntArray(attachments.pool());
        this.handles = new LongArray[scopes];
        this.sizes = new int[scopes];
        Arrays.setAll(handles, _ -> new LongArray(attachments.pool()));
    }

    /** Returns the scope that an entity is marked for, or {@link #NONE}. */
    int scopeOf(long handle) {
        long place = places.get((int) handle);
        return handleAt(place) == handle ? (int) (place >>> 32) : NONE;
    }

    /** Makes sure that adding these to a scope will succeed. */
    void reserve(int scope, long... entities) {
        handles[scope].reserveUpTo((long) sizes[scope] + entities.length);
        for (long handle : entities) {
            int slot = (int) handle;
            places.reserve(slot);
            generations.reserve(slot);
        }
    }

    /** Adds a reserved handle that has no marker. */
    void add(int scope, long handle) {
        int slot = (int) handle;
        long place = places.getReserved(slot);
        long predecessor = handleAt(place);
        if (predecessor != 0 && (int) predecessor == slot) {
            remove((int) (place >>> 32), (int) place);
        }
        put(scope, sizes[scope]++, handle);
        generations.set(slot, (int) (handle >>> 32));
        additions++;
    }

    /** Reserves for some copies the markers that their originals have, and returns the change that adds them. */
    Runnable prepareCopies(long[] originals, long[] copies) {
        int[] scopes = LongStream.of(originals).mapToInt(this::scopeOf).toArray();
        int[] marked =
                IntStream.range(0, scopes.length).filter(i -> scopes[i] != NONE).toArray();
        IntStream.of(marked)
                .map(i -> scopes[i])
                .distinct()
                .forEach(scope -> reserve(
                        scope,
                        IntStream.of(marked)
                                .filter(i -> scopes[i] == scope)
                                .mapToLong(i -> copies[i])
                                .toArray()));
        return () -> IntStream.of(marked).forEach(i -> {
            // A copy by command may have been marked while it was pending, which wins.
            if (scopeOf(copies[i]) == NONE) {
                add(scopes[i], copies[i]);
            }
        });
    }

    /** Despawns a scope's entities. */
    void despawn(int scope) {
        if (sizes[scope] == 0) {
            return;
        }
        int before = additions;
        boolean allDead = false;
        try {
            attachments.despawnAll(handles[scope], sizes[scope], generations);
            // A removal hook may have marked more.
            allDead = additions == before;
        } finally {
            if (allDead) {
                release(scope);
            }
        }
    }

    /** Returns the scopes that have markers. */
    IntStream scopes() {
        return IntStream.range(0, sizes.length).filter(scope -> sizes[scope] > 0);
    }

    /** Returns a scope's handles, some of which may be dead. */
    LongStream handles(int scope) {
        return IntStream.range(0, sizes[scope]).mapToLong(handles[scope]::getReserved);
    }

    LongStream living() {
        return scopes().boxed().flatMapToLong(this::handles).filter(attachments::isAliveOrPending);
    }

    /** Drops every marker, and keeps what was reserved. */
    void clear() {
        Arrays.fill(sizes, 0);
    }

    /** Drops every marker and gives the memory back. */
    void release() {
        IntStream.range(0, sizes.length).forEach(this::release);
        places.release();
        generations.release();
    }

    private void release(int scope) {
        sizes[scope] = 0;
        handles[scope].release();
    }

    private long handleAt(long place) {
        int scope = (int) (place >>> 32);
        return (int) place < sizes[scope] ? handles[scope].getReserved((int) place) : 0;
    }

    private void remove(int scope, int position) {
        put(scope, position, handles[scope].getReserved(--sizes[scope]));
    }

    private void put(int scope, int position, long handle) {
        handles[scope].set(position, handle);
        places.set((int) handle, (long) scope << 32 | position);
    }
}
