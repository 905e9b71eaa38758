package dev.colonnade.core.system;

import dev.colonnade.core.Disabled;
import dev.colonnade.core.Query;
import dev.colonnade.core.change.Holders;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.UnseenRows;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.event.EventReader;
import dev.colonnade.core.event.KeptRemovals;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.query.EdgeTickFilter;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.query.QuerySpec;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Bits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one system has seen of additions, changes and removals, across disabling, restores and rewinds.
 *
 * <p>A rewind puts this back as it was, so that a replay is exact. A system that mirrors the world outside it has seen
 * the undone frames all the same, so it also <em>catches up</em>: its next successful run is shown, beyond what the
 * replay shows, what vanished, what reappeared, and everything as changed.
 */
public final class SeenChanges {
    /** A checkpoint's copy. */
    public record Saved(long since, List<UnseenRows.Saved> unseen) {}

    /** Finds the disabled entities that a term would match if they were enabled. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record DisabledNews(UnseenRows rows, Matcher matcher, ComponentType tag, long[] mask) {}

    public boolean tracksEntering;

    private final Engine engine;
    private final Storage storage;
    private final SystemState systemState;
    private final Map<ComponentType, EventReader<?>> removals = new LinkedHashMap<>();
    private final List<DisabledNews> disabledNews = new ArrayList<>();

    /** Null unless the user has decided. */
    private @Nullable Boolean seesRewinds;

    SeenChanges(Engine engine, SystemState systemState) {
        this.engine = engine;
        this.storage = engine.storage;
        this.systemState = systemState;
    }

    public void seesRewinds(boolean sees) {
        seesRewinds = sees;
    }

    /** Returns whether the system asks about additions, changes, entering entities or removals at all. */
    public boolean isUsed() {
        return !systemState.unseen.isEmpty() || !removals.isEmpty() || tracksEntering;
    }

    /** Returns whether the system is catching up on condition that it does not write. */
    public boolean isReadOnly() {
        return systemState.readOnly;
    }

    /** Returns whether the current run broke that condition. */
    public boolean mustRepeatRun() {
        return systemState.readOnly && systemState.hasWritten;
    }

    public void stopCatchingUp() {
        systemState.catchingUp = false;
        systemState.readOnly = false;
        systemState.unseen.forEach(UnseenRows::forgetReappeared);
        removals.values().forEach(EventReader::forgetVanished);
    }

    public Saved save() {
        return new Saved(
                systemState.since,
                systemState.unseen.stream().map(UnseenRows::save).toList());
    }

    /**
     * Returns what to do once the world has been rewound. A system that the checkpoint lacks has nothing saved. By
     * default one that renders catches up if it has never written. A first write then stops its run, which must be
     * repeated without catching up.
     */
    public Runnable prepareRewind(@Nullable Saved saved, boolean renders) {
        if (!isUsed() || !(seesRewinds == null ? renders && !writes() : seesRewinds)) {
            return () -> {
                load(saved);
                stopCatchingUp();
            };
        }
        List<Runnable> steps = new ArrayList<>();
        systemState.unseen.stream().filter(rows -> rows.added).forEach(rows -> steps.add(rows.prepareRewind()));
        removals.forEach((type, reader) -> {
            KeptRemovals before = reader.unreadWith(Holders.of(storage, type));
            steps.add(() -> reader.announceVanished(
                    before,
                    handle -> storage.entities.locationOf(handle) >= 0 && storage.locate(type, (int) handle) >= 0));
        });
        return () -> {
            load(saved);
            steps.forEach(Runnable::run);
            systemState.catchingUp = true;
            systemState.readOnly = seesRewinds == null;
        };
    }

    /** Returns what to do once a snapshot is restored: all that is here now was removed, and all that is there is new. */
    public Runnable prepareRestore() {
        List<Runnable> steps = new ArrayList<>();
        removals.forEach((type, reader) -> {
            KeptRemovals all = reader.unreadWith(Holders.of(storage, type));
            steps.add(() -> reader.announce(all));
        });
        return () -> {
            load(null);
            stopCatchingUp();
            steps.forEach(Runnable::run);
        };
    }

    void watchRemovals(ComponentType type, EventReader<?> reader) {
        removals.put(type, reader);
    }

    void watch(Conditions query) {
        for (boolean added : new boolean[] {false, true}) {
            for (ComponentType type : query.trackedTypes(added)) {
                Class<?> named = type.layout.type();
                watch(
                        query,
                        unseenRows(type, added),
                        added ? Query.all().added(named) : Query.all().changed(named));
            }
        }
        for (EdgeTickFilter changed : query.changedEdges) {
            watch(query, unseenRows(changed.edges(), false), QuerySpec.ALL.and(changed.term()));
        }
    }

    /** Keeps what a term, given as a query of its own, misses on disabled entities. */
    private void watch(Conditions query, UnseenRows rows, Query term) {
        if (query.hidesDisabled
                && disabledNews.stream().noneMatch(news -> news.rows().equals(rows))) {
            disabledNews.add(new DisabledNews(
                    rows,
                    new Matcher(storage, engine.relations, term.with(Disabled.class)),
                    storage.types.component(Disabled.class),
                    new long[RowMask.WORDS]));
        }
    }

    void begin() {
        systemState.hasUnseenRows = false;
        for (int i = 0; i < systemState.unseen.size(); i++) {
            systemState.hasUnseenRows |= systemState.unseen.get(i).open();
        }
    }

    /** Ends a successful run, before the system's tick moves on. */
    void confirm() {
        for (int i = 0; i < disabledNews.size(); i++) {
            DisabledNews news = disabledNews.get(i);
            List<Archetype> archetypes = news.matcher().archetypes();
            for (int each = 0; each < archetypes.size(); each++) {
                for (int number = 0; number < archetypes.get(each).chunkCount(); number++) {
                    noteMissed(news, archetypes.get(each).chunk(number));
                }
            }
            news.rows().confirm(news.tag());
        }
        if (systemState.catchingUp) {
            stopCatchingUp();
        }
    }

    void retire() {
        engine.streams.enabling.all.removeAll(systemState.unseen);
    }

    private void noteMissed(DisabledNews news, Chunk chunk) {
        long[] mask = news.mask();
        if (news.matcher().mask(chunk, mask, systemState)) {
            for (int row = RowMask.nextSet(mask, 0, chunk.size);
                    row < chunk.size;
                    row = RowMask.nextSet(mask, row + 1, chunk.size)) {
                news.rows().miss(storage.entities.handleAt(chunk.entityIndex(row)));
            }
        }
    }

    private UnseenRows unseenRows(Object subject, boolean added) {
        for (UnseenRows rows : systemState.unseen) {
            if (rows.subject == subject && rows.added == added) {
                return rows;
            }
        }
        UnseenRows rows = new UnseenRows(storage, systemState, subject, added);
        systemState.unseen.add(rows);
        engine.streams.enabling.all.add(rows);
        return rows;
    }

    private void load(@Nullable Saved saved) {
        systemState.since = saved == null ? 0 : saved.since();
        for (int i = 0; i < systemState.unseen.size(); i++) {
            if (saved == null) {
                systemState.unseen.get(i).clear();
            } else {
                systemState.unseen.get(i).restore(saved.unseen().get(i));
            }
        }
    }

    /** Without rollback, writes are not journalled, and so would go unnoticed. */
    private boolean writes() {
        return systemState.hasWritten
                || !systemState.undoesWrites
                || Stream.of(systemState.writes, systemState.writesResources, systemState.produces, systemState.emits)
                        .anyMatch(declared -> !declared.equals(Bits.EMPTY));
    }
}
