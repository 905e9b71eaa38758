package dev.colonnade.core.selection;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Rows;
import dev.colonnade.core.Selection;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.loop.BoundFunction;
import dev.colonnade.core.loop.Callback;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.RowSet;
import dev.colonnade.core.view.RowCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A selection, for one thread. */
public final class LiveSelection implements Selection {
    private static final Callback VISIT_0 = Callback.of(Consumer.class, Callback.Style.VISIT_ENTITY);
    private static final Callback VISIT_1 = Callback.of(Visitor1.class, Callback.Style.VISIT_ENTITY);
    private static final Callback VISIT_2 = Callback.of(Visitor2.class, Callback.Style.VISIT_ENTITY);
    private static final Callback VISIT_3 = Callback.of(Visitor3.class, Callback.Style.VISIT_ENTITY);

    /** A visitor's loop, and the matcher that also requires its types. */
    private record Visit(List<Class<?>> types, BoundFunction function, Matcher matcher) {}

    private final Selections owner;
    private final Access access;
    private final Matcher matcher;
    private final boolean usesTicks;
    private final Map<Class<?>, Visit> visits = new HashMap<>();

    LiveSelection(Selections owner, Query query) {
        this.owner = owner;
        this.access = owner.access;
        this.matcher = owner.matcher(query);
        this.usesTicks = matcher.conditions.usesTicks();
    }

    @Override
    public int count() {
        check();
        if (!matcher.filtersRows) {
            int count = 0;
            List<Archetype> archetypes = matcher.archetypes();
            for (int i = 0; i < archetypes.size(); i++) {
                count += archetypes.get(i).size();
            }
            return count;
        }
        int[] count = {0};
        forEachChunk(matcher, cursor -> count[0] += RowMask.count(cursor.mask, cursor.chunk().size));
        return count[0];
    }

    @Override
    public List<Entity> entities() {
        List<Entity> entities = new ArrayList<>();
        forEachRun(cursor -> {
            for (int row = cursor.from; row < cursor.to; row++) {
                entities.add(cursor.entity(row));
            }
        });
        return entities;
    }

    @Override
    public void forEach(Consumer<Entity> visitor) {
        visit(visitor, VISIT_0, List.of());
    }

    @Override
    public <A> void forEach(Class<A> a, Visitor1<A> visitor) {
        visit(visitor, VISIT_1, List.of(a));
    }

    @Override
    public <A, B> void forEach(Class<A> a, Class<B> b, Visitor2<A, B> visitor) {
        visit(visitor, VISIT_2, List.of(a, b));
    }

    @Override
    public <A, B, C> void forEach(Class<A> a, Class<B> b, Class<C> c, Visitor3<A, B, C> visitor) {
        visit(visitor, VISIT_3, List.of(a, b, c));
    }

    @Override
    public void columns(Consumer<Rows> visitor) {
        forEachRun(cursor -> {
            cursor.rows.open(matcher.conditions);
            try {
                visitor.accept(cursor.rows);
            } finally {
                cursor.rows.close();
            }
        });
    }

    @Override
    public void set(Object component) {
        access.storage.guard.checkReachable();
        owner.mutator.setAll(this::addTo, component);
    }

    @Override
    public void remove(Class<?> type) {
        owner.mutator.removeAll(this::addTo, type);
    }

    @Override
    public void despawn() {
        owner.mutator.despawnAll(this::addTo);
    }

    /** Visits each run of matching rows, with the world's structure frozen. */
    public void forEachRun(Consumer<RowCursor> action) {
        check();
        forEachRun(matcher, action);
    }

    private void addTo(RowSet rows) {
        check();
        forEachChunk(matcher, cursor -> rows.add(cursor.chunk(), matcher.filtersRows ? cursor.mask : null));
    }

    private void visit(Object visitor, Callback callback, List<Class<?>> types) {
        check();
        owner.checkReadable(types);
        Visit known = visits.get(visitor.getClass());
        if (known == null || !known.types().equals(types)) {
            BoundFunction function = new BoundFunction(access.storage.types, visitor, callback, types);
            known = new Visit(types, function, owner.matcher(matcher.query.with(function.required())));
            visits.put(visitor.getClass(), known);
        }
        BoundFunction function = known.function();
        forEachRun(known.matcher(), cursor -> cursor.run(function, visitor, null));
    }

    private void forEachRun(Matcher rows, Consumer<RowCursor> action) {
        forEachChunk(rows, cursor -> {
            while (cursor.nextRun()) {
                action.accept(cursor);
            }
        });
    }

    private void forEachChunk(Matcher rows, Consumer<RowCursor> action) {
        RowCursor cursor = owner.cursors.push();
        try {
            rows.forEachChunk(chunk -> {
                if (cursor.open(rows, chunk)) {
                    action.accept(cursor);
                }
            });
        } finally {
            owner.cursors.pop();
        }
    }

    private void check() {
        owner.checkUsable(matcher.query, usesTicks);
    }
}
