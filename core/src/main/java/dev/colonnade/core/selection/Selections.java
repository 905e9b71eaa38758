package dev.colonnade.core.selection;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Query;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.mutation.Mutator;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.query.QuerySpec;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeUser;
import dev.colonnade.core.view.Cursors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thread's selections by query, and the rules for using them. */
public final class Selections implements TypeUser {
    /** A program may ask about every entity in turn, so only the latest of those queries are kept. */
    private static final int KEPT_BY_ENTITY = 256;

    final Access access;
    final Cursors cursors;
    final Mutator mutator;
    private final Relations relations;
    private final boolean forFrames;
    private final Map<Query, LiveSelection> byQuery = new HashMap<>();
    private final Deque<Query> byEntity = new ArrayDeque<>();
    private @Nullable Aggregator aggregator;

    /** With {@code forFrames} the selections also work in worker systems; those of the world itself never do. */
    public Selections(Access access, Cursors cursors, Mutator mutator, Relations relations, boolean forFrames) {
        this.access = access;
        this.cursors = cursors;
        this.mutator = mutator;
        this.relations = relations;
        this.forFrames = forFrames;
    }

    public LiveSelection of(Query query) {
        checkUsable(Objects.requireNonNull(query, "query"), false);
        LiveSelection selection = byQuery.get(query);
        if (selection == null) {
            selection = new LiveSelection(this, query);
            byQuery.put(query, selection);
            if (((QuerySpec) query).namesEntity()) {
                byEntity.add(query);
            }
            if (byEntity.size() > KEPT_BY_ENTITY) {
                byQuery.remove(byEntity.remove());
            }
        }
        return selection;
    }

    /** A selection that a user has kept catches up when it is next used. */
    @Override
    public void forget(Set<Class<?>> types) {
        byQuery.keySet()
                .removeIf(query -> ((QuerySpec) query)
                        .classes()
                        .anyMatch(type -> types.contains(type) || Bundle.class.isAssignableFrom(type)));
        byEntity.retainAll(byQuery.keySet());
        byQuery.values().forEach(LiveSelection::dropCaches);
        aggregator = null;
        cursors.release();
    }

    Aggregator aggregator() {
        if (aggregator == null) {
            aggregator = new Aggregator(access.storage);
        }
        return aggregator;
    }

    Matcher matcher(Query query) {
        return new Matcher(access.storage, relations, query);
    }

    void checkUsable(Query query, boolean usesTicks) {
        if (access.storage.guard.replicated) {
            throw access.storage.guard.replicatedAccess("select " + query);
        }
        if (!forFrames || !access.onWorker) {
            access.storage.guard.checkReachable();
        }
        if (!usesTicks && !access.onWorker) {
            return;
        }
        SystemState systemState = access.systemState;
        if (systemState == null) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    query + " asks what was added or changed since a system last ran, but no system is running.",
                    "Use it in a system, through .where(query) or .query(query).");
        }
        if (!systemState.queries.contains(query)) {
            throw systemState.undeclared("selected " + query, ".query(...)", access.storage.types);
        }
    }

    /** Throws if a worker system would read, through a selection, types that the plan does not protect. */
    void checkReadable(List<Class<?>> types) {
        SystemState systemState = access.systemState;
        if (systemState == null || !access.onWorker) {
            return;
        }
        for (Class<?> given : types) {
            for (Layout layout : Shapes.of(given).layouts()) {
                ComponentType type = access.storage.types.peek(layout);
                if (type == null
                        || !(systemState.lookups.has(type.id)
                                || (!systemState.split && systemState.reads.has(type.id)))) {
                    String name = layout.type().getSimpleName();
                    throw systemState.undeclared(
                            "read " + name + " through a selection",
                            ".read(" + name + ".class) to the query",
                            access.storage.types);
                }
            }
        }
    }
}
