package dev.colonnade.core.change;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Query;
import dev.colonnade.core.type.TypeRegistry;
import dev.colonnade.memory.Bits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** What a system declared, and the state of its current run. */
public final class SystemState {
    public final int id;
    public final String name;

    /** Whether it runs on workers, and so is held to its declarations. */
    public final boolean worker;

    public boolean undoesWrites = true;

    /** Whether it may make structural changes without commands. */
    public boolean direct;

    /** Whether it visits its entities one at a time, shuffled or sorted. What it despawns is hidden at once. */
    public boolean ordered;

    /** Whether it is called for one entity at a time, in no stated order. Identities then order what it issues. */
    public boolean perEntity;

    public Bits reads = Bits.EMPTY;
    public Bits writes = Bits.EMPTY;
    public Bits lookups = Bits.EMPTY;
    public Bits readsResources = Bits.EMPTY;
    public Bits writesResources = Bits.EMPTY;
    public Bits produces = Bits.EMPTY;
    public Bits readsEvents = Bits.EMPTY;
    public Bits emits = Bits.EMPTY;
    public final Set<Query> queries = new HashSet<>();

    /** Whether its work is split by chunk, so that other threads may be writing what it writes. */
    public boolean split;

    /** The stamp of this run's writes. The odd tick after it marks a write over a change that the run has yet to see. */
    public long tick;

    /** Stamps up to this one have been seen. It is 0 before the first successful run. */
    public long since;

    /** One for each type under one of its {@code added} or {@code changed} terms. */
    public final List<UnseenRows> unseen = new ArrayList<>();

    /** Whether any of those has something to show this run. */
    public boolean hasUnseenRows;

    /** Whether it has yet to be shown what a rewind did, and so sees everything as changed. */
    public boolean catchingUp;

    /** Whether it is catching up only because it is thought to write nothing. A write would spoil the replay. */
    public boolean readOnly;

    /** Whether any run has tried to write a component or a resource, to emit or to issue a command. */
    public boolean hasWritten;

    /** Whether the last run was rolled back. */
    public boolean failed;

    /** The size of this run's rollback copies and events, and the most that it may be. See {@link ScratchMeter}. */
    public final AtomicLong scratchBytes = new AtomicLong();

    public long scratchLimit = Long.MAX_VALUE;

    private final List<Runnable> undo = new ArrayList<>();

    public SystemState(int id, String name, boolean worker) {
        this.id = id;
        this.name = name;
        this.worker = worker;
    }

    /** Returns whether a stamp marks a change that this run must be shown. */
    public boolean sees(long stamp) {
        return stamp > since && stamp != tick;
    }

    /** Comes before every kind of write. It stops a run that must be repeated without catching up. */
    public void noteWrite() {
        if (!hasWritten) {
            hasWritten = true;
        }
        if (readOnly) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "System '" + name + "' wrote while it was being shown a rewind, so this run starts again.",
                    "Let this exception pass, or decide with .seesRewinds(...).");
        }
    }

    /** Registers what to do if this run fails. */
    public void onFailure(Runnable action) {
        undo.add(action);
    }

    public void succeed() {
        since = tick + 1;
        undo.clear();
    }

    public void fail() {
        failed = true;
        while (!undo.isEmpty()) {
            undo.removeLast().run();
        }
    }

    /** Returns the error for an access that the system did not declare. */
    public ColonnadeException undeclared(String access, String declaration, TypeRegistry types) {
        return CoreError.UNDECLARED_ACCESS.because(
                "System '" + name + "' " + access + ", which it did not declare. It declares: reads "
                        + names(reads, types) + ", writes " + names(writes, types) + ", looks up "
                        + names(lookups, types) + ".",
                "Add " + declaration + (worker ? ", or run it on the calling thread." : "."));
    }

    private static List<String> names(Bits ids, TypeRegistry types) {
        return ids.stream().mapToObj(id -> types.components().get(id).name()).toList();
    }
}
