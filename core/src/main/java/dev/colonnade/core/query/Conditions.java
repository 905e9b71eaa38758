package dev.colonnade.core.query;

import dev.colonnade.core.Disabled;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.relation.EdgeSet;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.TickColumns;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.Raw;
import java.util.ArrayList;
import java.util.List;

/** A query's terms, resolved to one world's types. */
public final class Conditions {
    /** The types whose columns may be read, and those whose columns may also be written. */
    public Bits readable = Bits.EMPTY;

    public Bits writable = Bits.EMPTY;

    /** The types whose values or ticks decide which rows match. */
    public Bits consulted = Bits.EMPTY;

    public boolean hidesDisabled;

    final List<RowFilter> filters = new ArrayList<>();

    /** The terms that only sparse types can satisfy: a matching entity has at least one type of each. */
    final List<SparseDriver.Holders> sparseTerms = new ArrayList<>();

    /** The terms that only the sources of one entity can satisfy. */
    final List<SparseDriver.Sources> sourceTerms = new ArrayList<>();

    /** The {@code changed} terms of relations and links. */
    public final List<EdgeTickFilter> changedEdges = new ArrayList<>();

    private final Storage storage;
    private final List<Bits> anyOf = new ArrayList<>();
    private Bits required = Bits.EMPTY;
    private Bits excluded = Bits.EMPTY;
    private boolean asksForDisabled;
    private boolean asksForCopies;

    Conditions(Storage storage, Relations relations, Query query) {
        this.storage = storage;
        for (Term term : ((QuerySpec) query).terms) {
            switch (term) {
                case Term.Types(Term.Use use, List<Class<?>> classes) -> use(use, classes);
                case Term.Is(Enum<?> value) -> is(value);
                case Term.Flag flag -> is(Fields.placeOf(flag.field()), flag.value());
                case Term.ParentHas(Relation relation, Class<?> type) ->
                    parentHas(relations.of(relation), storage.types.component(type));
                case Term.Edge edge -> edge(edge, edge.edges(relations));
                case Term.IncludingDisabled _ -> asksForDisabled = true;
            }
        }
        if (storage.region != null && !asksForCopies) {
            exclude(storage.region.copy);
        }
        if (!asksForDisabled) {
            exclude(storage.types.component(Disabled.class));
        }
    }

    public boolean usesTicks() {
        return !changedEdges.isEmpty() || filters.stream().anyMatch(TickFilter.class::isInstance);
    }

    /** Returns the types under the {@code added} terms, or those under the {@code changed} terms. */
    public List<ComponentType> trackedTypes(boolean added) {
        List<ComponentType> types = new ArrayList<>();
        for (RowFilter filter : filters) {
            if (filter instanceof TickFilter ticks && ticks.added() == added) {
                types.addAll(ticks.types());
            }
        }
        return types;
    }

    /** Gives ticks to the types under an {@code added} or {@code changed} term. */
    public void startTracking() {
        for (EdgeTickFilter changed : changedEdges) {
            changed.edges().edits().track(changed.edges());
        }
        for (RowFilter filter : filters) {
            if (filter instanceof TickFilter ticks) {
                for (ComponentType type : ticks.types()) {
                    if (ticks.added()) {
                        TickColumns.trackAdded(storage, type);
                    } else {
                        TickColumns.trackChanged(storage, type);
                    }
                }
            }
        }
    }

    boolean admits(Bits signature) {
        for (Bits some : anyOf) {
            if (!signature.intersects(some)) {
                return false;
            }
        }
        return signature.containsAll(required) && !signature.intersects(excluded);
    }

    private void use(Term.Use use, List<Class<?>> classes) {
        List<ComponentType> types = new ArrayList<>();
        for (Class<?> type : classes) {
            types.addAll(storage.types.expand(type));
        }
        for (ComponentType type : types) {
            asksForCopies |= storage.region != null && type == storage.region.copy;
            asksForDisabled |= use != Term.Use.WITHOUT && type.layout.type() == Disabled.class;
        }
        switch (use) {
            case READ, WRITE, WITH -> requireMembers(classes);
            case WITHOUT -> types.forEach(this::exclude);
            case ANY_OF -> requireAny(types);
            case ADDED, CHANGED -> {
                requireAny(types);
                filters.addFirst(new TickFilter(storage, this, types, use == Term.Use.ADDED));
                consulted = consulted.union(ids(types));
            }
            case OPTIONAL -> {}
        }
        if (use == Term.Use.READ || use == Term.Use.WRITE || use == Term.Use.OPTIONAL) {
            readable = readable.union(ids(types));
        }
        if (use == Term.Use.WRITE) {
            writable = writable.union(ids(types));
        }
    }

    private void requireMembers(List<Class<?>> classes) {
        for (Class<?> type : classes) {
            for (Shape member : Shapes.of(type).components()) {
                if (member instanceof Layout layout) {
                    requireAny(List.of(storage.types.component(layout)));
                }
            }
        }
    }

    private void requireAny(List<ComponentType> types) {
        int sparse = 0;
        for (ComponentType type : types) {
            sparse += type.sparse ? 1 : 0;
        }
        if (sparse > 0) {
            filters.add(new RowFilter.ByEntity(slot -> hasAny(slot, types)));
            if (sparse == types.size()) {
                sparseTerms.add(new SparseDriver.Holders(types, filters.getLast()));
            }
        } else if (types.size() == 1) {
            required = required.with(types.getFirst().id);
        } else {
            anyOf.add(ids(types));
        }
    }

    private void exclude(ComponentType type) {
        hidesDisabled |= type.layout.type() == Disabled.class;
        if (type.sparse) {
            filters.add(new RowFilter.ByEntity(slot -> storage.locateSparse(type, slot) < 0));
        } else {
            excluded = excluded.with(type.id);
        }
    }

    @SuppressWarnings("EnumOrdinal") // The ordinal is what a column stores.
    private void is(Enum<?> value) {
        compare(storage.types.component(value.getDeclaringClass()), 0, value.ordinal(), true);
    }

    /** Any byte but 0 is true. */
    private void is(Fields.Place field, boolean value) {
        compare(storage.types.component(field.layout()), field.leaf(), 0, !value);
    }

    /** Requires a one-byte field to equal some bits, or to differ from them. */
    private void compare(ComponentType type, int leaf, int bits, boolean equal) {
        requireAny(List.of(type));
        consulted = consulted.with(type.id);
        filters.add(
                type.sparse
                        ? new RowFilter.ByEntity(slot -> (sparseByte(type, leaf, slot) == bits) == equal)
                        : new RowFilter.ByValue(type, leaf, bits, equal));
    }

    private int sparseByte(ComponentType type, int leaf, int slot) {
        int location = storage.locateSparse(type, slot);
        Chunk chunk = storage.chunks.at(location);
        return Byte.toUnsignedInt(Raw.getByte(chunk.data, chunk.offset(1 + leaf, location & Chunk.ROW_MASK)));
    }

    private void parentHas(EdgeTable edges, ComponentType type) {
        filters.add(new RowFilter.ByEntity(
                slot -> edges.target(slot) != EdgeTable.NONE && storage.locate(type, edges.target(slot)) >= 0));
    }

    private void edge(Term.Edge term, EdgeSet edges) {
        switch (term.test()) {
            case TO -> {
                long target = term.target().toLong();
                sourceTerms.add(new SparseDriver.Sources(edges, target));
                filters.add(new RowFilter.ByEntity(
                        slot -> storage.entities.locationOf(target) >= 0 && edges.hasEdge(slot, (int) target)));
            }
            case HAS_TARGET -> filters.add(new RowFilter.ByEntity(edges::hasTargets));
            case HAS_NO_TARGET -> filters.add(new RowFilter.ByEntity(slot -> !edges.hasTargets(slot)));
            case HAS_SOURCES -> filters.add(new RowFilter.ByEntity(slot -> edges.countSources(slot, 1) > 0));
            case CHANGED -> {
                changedEdges.add(new EdgeTickFilter(this, term, edges));
                filters.addFirst(changedEdges.getLast());
            }
        }
    }

    private boolean hasAny(int slot, List<ComponentType> types) {
        for (int i = 0; i < types.size(); i++) {
            ComponentType type = types.get(i);
            if ((type.sparse ? storage.locateSparse(type, slot) : storage.locate(type, slot)) >= 0) {
                return true;
            }
        }
        return false;
    }

    public static Bits ids(List<ComponentType> types) {
        Bits bits = Bits.EMPTY;
        for (ComponentType type : types) {
            bits = bits.with(type.id);
        }
        return bits;
    }
}
