package dev.colonnade.core.command;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Relation;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.TaskSpans;
import dev.colonnade.core.mutation.EntityWriter;
import dev.colonnade.core.mutation.Mutator;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.memory.Mix;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** The commands that systems issue on one thread during a phase. */
public final class SystemCommands extends CommandWriter {
    private static final long NO_RUN = -1;

    final TaskSpans spans = new TaskSpans();

    /** Differs from one run of a system to the next. */
    public long offspringSeed;

    private final Access access;
    private final LongSupplier issuer;

    /** How many offspring each entity has had in one task. */
    private final Map<Long, Integer> offspring = new HashMap<>();

    private long offspringTask = -1;
    private final Mutator mutator;
    private final DespawnHider hider;

    /** The tick of the run that will forfeit its claims if it fails. */
    private long claimingRun = NO_RUN;

    /** Takes the source of the visited entity's key. */
    public SystemCommands(
            Access access, LongSupplier issuer, EntityWriter writer, Mutator mutator, Relations relations) {
        super(writer);
        this.access = access;
        this.issuer = issuer;
        this.mutator = mutator;
        this.hider = new DespawnHider(access.storage, relations);
    }

    /** Gives unused memory back. */
    public void shrink() {
        log.shrink();
    }

    void clear() {
        log.clear();
        spans.clear();
        hider.clear();
        claimingRun = NO_RUN;
    }

    @Override
    void checkUsable() {
        access.requireSystem();
    }

    @Override
    void beforeRecording() {
        if (!spans.isAt(access.task)) {
            SystemState system = access.requireSystem();
            system.noteWrite();
            spans.open(access.task, system, log.size());
            log.endRun();
        }
        if (access.storage.identities.areUsed()) {
            spans.noteIssuer(log.size(), issuer.getAsLong());
        }
    }

    @Override
    void identify(PackedValues packed, int from) {
        ComponentType identity = access.storage.types.identity();
        if (identity == null) {
            return;
        }
        for (int at = from; at < packed.size(); at += packed.layoutAt(at).words()) {
            if (packed.layoutAt(at).equals(identity.layout)) {
                return;
            }
        }
        if (offspringTask != access.task) {
            offspringTask = access.task;
            offspring.clear();
        }
        long parent = issuer.getAsLong();
        long value = Mix.of(Mix.of(offspringSeed, parent), offspring.merge(parent, 1, Integer::sum));
        identity.layout.codec().pack(packed, identity.layout, identity.descriptor.create(List.of(value)));
    }

    @Override
    void despawning(long handle) {
        if (access.requireSystem().ordered) {
            hider.hide(handle);
        }
    }

    @Override
    void relating(long source, Relation relation, long target) {
        if (access.requireSystem().ordered) {
            hider.noteMove(source, relation, target);
        }
    }

    @Override
    long claim() {
        SystemState system = access.requireSystem();
        if (access.onWorker) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "Worker system '" + system.name
                            + "' called spawn, whose handle would depend on the threads' timing.",
                    "Use spawnLater, which can pass the handle to a callback.");
        }
        if (claimingRun != system.tick) {
            claimingRun = system.tick;
            int first = log.size();
            // A system on the calling thread ends before the next starts, so all later commands are then its own.
            system.onFailure(() -> {
                log.forEachClaim(first, mutator::forfeit);
                claimingRun = NO_RUN;
            });
        }
        return mutator.claim();
    }
}
