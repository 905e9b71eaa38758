package dev.colonnade.core.selection;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.Field;
import dev.colonnade.core.IntField;
import dev.colonnade.core.LongField;
import dev.colonnade.core.Query;
import dev.colonnade.core.Rows;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Visitor;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.loop.BoundFunction;
import dev.colonnade.core.loop.Callback;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.query.QuerySpec;
import dev.colonnade.core.storage.RowSet;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.Varargs;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A selection, for one thread. */
public final class LiveSelection implements Selection {
    private static final Callback VISIT_0 = Callback.of(Consumer.class, Callback.Style.VISIT_ENTITY);
    private static final Callback VISIT_1 = Callback.of(Visitor.Of1.class, Callback.Style.VISIT_ENTITY);
    private static final Callback VISIT_2 = Callback.of(Visitor.Of2.class, Callback.Style.VISIT_ENTITY);
    private static final Callback VISIT_3 = Callback.of(Visitor.Of3.class, Callback.Style.VISIT_ENTITY);

    /** A visitor's loop, and the matcher that also requires its types. */
    private record Visit(List<Class<?>> types, BoundFunction function, Matcher matcher) {}

    private record Sorting(Field field, boolean descending) {}

    private final Selections owner;
    private final Access access;
    /** The query as a system declares it. The matcher of a sorted selection also requires the field's component. */
    private final Query query;

    private final Matcher matcher;
    private final @Nullable Order order;
    private final boolean usesTicks;
    private final EnumColumns enumColumns;
    private @Nullable Aggregates aggregates;
    private final Map<Class<?>, Visit> visits;
    private final Map<List<Field>, FieldColumns> fieldColumns;

    /** A renderer packs the same fields in every frame, and this spares copying their list. */
    private List<Field> lastPacked = List.of();

    private final Map<Sorting, LiveSelection> sortings = new HashMap<>();

    /** The types that the matcher was made for, and the registry's generation in which they were last checked. */
    private final List<ComponentType> named;

    private int generation;

    LiveSelection(Selections owner, Query query) {
        this(owner, query, owner.matcher(query), null, null);
    }

    /** {@code twin} has the same matcher, if given, and shares what was made for it. */
    private LiveSelection(
            Selections owner, Query query, Matcher matcher, @Nullable Order order, @Nullable LiveSelection twin) {
        this.owner = owner;
        this.access = owner.access;
        this.query = query;
        this.matcher = matcher;
        this.order = order;
        this.usesTicks = twin == null ? matcher.conditions.usesTicks() : twin.usesTicks;
        this.visits = twin == null ? new HashMap<>() : twin.visits;
        this.fieldColumns = twin == null ? new HashMap<>() : twin.fieldColumns;
        this.named = twin != null
                ? twin.named
                : ((QuerySpec) matcher.query)
                        .classes()
                        .flatMap(type -> access.storage.types.expand(type).stream())
                        .toList();
        this.generation = access.storage.types.generation();
        this.enumColumns = new EnumColumns(this, owner, matcher.query);
    }

    @Override
    public int count() {
        check();
        return count(matcher);
    }

    @Override
    public <E extends Enum<E>> Map<E, Integer> countBy(Class<E> component) {
        return aggregates().countBy(Objects.requireNonNull(component, "component"), component, 0);
    }

    @Override
    public <E extends Enum<E>> Map<E, Integer> countBy(EnumField<E> field) {
        Fields.Place place = Fields.placeOf(Objects.requireNonNull(field, "field"));
        @SuppressWarnings("unchecked") // The field was found by this class.
        Class<E> type = (Class<E>) place.layout().leaves().get(place.leaf()).type();
        return aggregates().countBy(type, field.component(), place.leaf());
    }

    @Override
    public double sum(Field field) {
        return aggregates().sum(field);
    }

    @Override
    public long sum(IntField field) {
        return aggregates().wholeSum(field);
    }

    @Override
    public long sum(LongField field) {
        return aggregates().wholeSum(field);
    }

    @Override
    public double mean(Field field) {
        return aggregates().mean(field);
    }

    @Override
    public double min(Field field) {
        return aggregates().extreme(Aggregator.Operation.MIN, field);
    }

    @Override
    public double max(Field field) {
        return aggregates().extreme(Aggregator.Operation.MAX, field);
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
        visit(visitor, VISIT_0);
    }

    @Override
    public <A> void forEach(Class<A> a, Visitor.Of1<A> visitor) {
        visit(visitor, VISIT_1, a);
    }

    @Override
    public <A, B> void forEach(Class<A> a, Class<B> b, Visitor.Of2<A, B> visitor) {
        visit(visitor, VISIT_2, a, b);
    }

    @Override
    public <A, B, C> void forEach(Class<A> a, Class<B> b, Class<C> c, Visitor.Of3<A, B, C> visitor) {
        visit(visitor, VISIT_3, a, b, c);
    }

    @Override
    public void columns(Consumer<Rows> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        forEachRun(cursor -> {
            outdateIndexes(matcher.conditions.writable);
            cursor.rows.open(matcher.conditions);
            try {
                visitor.accept(cursor.rows);
            } finally {
                cursor.rows.close();
                outdateIndexes(matcher.conditions.writable);
            }
        });
    }

    @Override
    public Selection shuffled(long seed) {
        check();
        return new LiveSelection(owner, query, matcher, new Order.Shuffled(seed), this);
    }

    @Override
    public Selection sortedBy(Field field) {
        return sorted(new Sorting(field, false));
    }

    @Override
    public Selection sortedByDescending(Field field) {
        return sorted(new Sorting(field, true));
    }

    @Override
    public int pack(MemorySegment target, Field... fields) {
        Objects.requireNonNull(target, "target");
        if (!isLastPacked(Objects.requireNonNull(fields, "fields"))) {
            lastPacked = Varargs.copy(fields, "fields");
        }
        FieldColumns columns = columnsOf(lastPacked);
        int count = count(columns.matcher);
        forEachRun(columns.matcher, new Packer(columns, target, count));
        return count;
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

    /** Visits each run of the matching rows that have some fields, in the selection's order. */
    public void forEachRun(FieldColumns columns, Consumer<RowCursor> action) {
        forEachRun(columns.matcher, action);
    }

    public int count(FieldColumns columns) {
        return count(columns.matcher);
    }

    /** Finds fields in the matching rows, or throws if they may not be read now. */
    public FieldColumns columnsOf(List<Field> fields) {
        check();
        FieldColumns known = fieldColumns.get(fields);
        List<Class<?>> components = known == null ? FieldColumns.components(fields) : known.components;
        owner.checkReadable(components);
        if (known == null) {
            known = new FieldColumns(
                    access.storage, owner.matcher(matcher.query.with(components.toArray(Class<?>[]::new))), fields);
            fieldColumns.put(fields, known);
        }
        return known;
    }

    public Access access() {
        return access;
    }

    public EnumColumns enumColumns() {
        check();
        return enumColumns;
    }

    public boolean isOf(Storage storage) {
        return access.storage == storage;
    }

    private Aggregates aggregates() {
        check();
        if (aggregates == null) {
            aggregates = new Aggregates(this, owner, matcher.query);
        }
        return aggregates;
    }

    /** A worker system's writes are declared, and outdate the indexes when it ends. */
    void outdateIndexes(Bits written) {
        if (!access.onWorker) {
            access.storage.indexes.outdate(written);
        }
    }

    private Selection sorted(Sorting sorting) {
        Matcher rows = columnsOf(List.of(Objects.requireNonNull(sorting.field(), "field"))).matcher;
        return sortings.computeIfAbsent(
                sorting,
                _ -> new LiveSelection(
                        owner,
                        query,
                        rows,
                        Order.by(sorting.field(), sorting.descending(), access.storage, rows),
                        null));
    }

    private boolean isLastPacked(Field[] fields) {
        boolean same = fields.length == lastPacked.size();
        for (int i = 0; same && i < fields.length; i++) {
            same = fields[i] == lastPacked.get(i);
        }
        return same;
    }

    int count(Matcher rows) {
        if (!rows.filtersRows) {
            return rows.mostRows();
        }
        int[] count = {0};
        forEachChunk(rows, cursor -> count[0] += cursor.count());
        return count[0];
    }

    private void addTo(RowSet rows) {
        check();
        forEachChunk(matcher, cursor -> rows.add(cursor.chunk(), matcher.filtersRows ? cursor.mask : null));
    }

    private void visit(Object visitor, Callback callback, Class<?>... given) {
        Objects.requireNonNull(visitor, "visitor");
        List<Class<?>> types = Varargs.copy(given, "type");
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
        try {
            forEachRunInOrder(rows, action);
        } catch (RuntimeException | Error e) {
            owner.mutator.hooks.settleAfter(e);
            throw e;
        }
        owner.mutator.hooks.settle();
    }

    private void forEachRunInOrder(Matcher rows, Consumer<RowCursor> action) {
        if (order == null) {
            forEachStoredRun(rows, action);
            return;
        }
        if (order instanceof Order.Sorted sorted) {
            owner.checkReadable(sorted.columns().components);
        }
        OrderedRows.visit(access, rows, order, owner.cursors, action);
    }

    void forEachStoredRun(Matcher rows, Consumer<RowCursor> action) {
        walk(rows, true, action);
    }

    void forEachChunk(Matcher rows, Consumer<RowCursor> action) {
        walk(rows, false, action);
    }

    private void walk(Matcher rows, boolean byRun, Consumer<RowCursor> action) {
        RowCursor cursor = owner.cursors.push();
        try {
            rows.forEachChunk(chunk -> {
                boolean matches = cursor.open(rows, chunk);
                if (matches && !byRun) {
                    action.accept(cursor);
                }
                while (matches && byRun && cursor.nextRun()) {
                    action.accept(cursor);
                }
            });
        } catch (IllegalStateException e) {
            throw access.storage.guard.explain(e);
        } finally {
            owner.cursors.pop();
        }
    }

    private void check() {
        owner.checkUsable(query, usesTicks);
        if (generation != access.storage.types.generation()) {
            checkStillDefined();
        }
    }

    private void checkStillDefined() {
        for (ComponentType type : named) {
            if (!access.storage.types.isDefined(type)) {
                throw CoreError.EXPIRED.because(
                        "The selection names " + type.name() + ", which has been undefined.", "Select again.");
            }
        }
        dropCaches();
        generation = access.storage.types.generation();
    }

    void dropCaches() {
        visits.clear();
        fieldColumns.clear();
        sortings.clear();
        enumColumns.dropCaches();
        aggregates = null;
        // Lets go of the archetypes that were dropped.
        matcher.archetypes();
    }
}
