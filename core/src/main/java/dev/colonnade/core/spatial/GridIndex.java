package dev.colonnade.core.spatial;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.query.QuerySpec;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Index;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.TypeUser;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a grid follows its world. One that is kept current follows every change. One that its user rebuilds follows only
 * ordered systems, and only for the entities that it holds.
 *
 * <p>The order of neighbours decides how sums are rounded, so in a kept grid it must not depend on anything that a
 * rewind forgets. A run's first search therefore always sees a fresh sort, and changes are followed only from then on.
 */
final class GridIndex extends Index implements TypeUser {
    private final Storage storage;
    private final Access access;
    private final GridShape shape;
    private final GridMemory memory;
    private final CellSort sort;

    /** The component and the leaf of each field. */
    private final ComponentType[] types;

    private final int[] leaves;

    /** What a kept grid holds. */
    private final @Nullable LiveSelection kept;

    private @Nullable Matcher members;

    /** The column offsets of the chunk that was copied from last, and among them those of the fields. */
    private int @Nullable [] boundTo;

    private final int[] columns;
    private boolean searched;

    /** The run whose failure would expire a grid that is not kept. */
    private long followedRun;

    GridIndex(UniformGrid grid, ResourceCell resource, @Nullable LiveSelection kept) {
        super(grid.access.storage, resource.id, resource.descriptor.type().getSimpleName());
        this.access = grid.access;
        this.storage = access.storage;
        this.shape = grid.shape;
        this.memory = grid.memory;
        this.sort = grid.sort;
        this.kept = kept;
        this.columns = new int[shape.widths.length];
        this.members = kept == null ? null : kept.columnsOf(shape.fields).matcher;
        this.types = shape.fields.stream()
                .map(field -> storage.types.component(field.component()))
                .toArray(ComponentType[]::new);
        this.leaves = shape.fields.stream()
                .mapToInt(field -> Fields.placeOf(field).leaf())
                .toArray();
        this.followed =
                Conditions.ids(List.of(types)).union(members == null ? Bits.EMPTY : members.conditions.consulted);
        ComponentType identity = storage.types.identity();
        if (identity != null) {
            followed = followed.with(identity.id);
        }
    }

    /** Returns whether none of its components has been undefined. */
    boolean hasLiveTypes() {
        return Stream.of(types).allMatch(storage.types::isDefined);
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        boolean used = members != null
                && ((QuerySpec) members.query)
                        .classes()
                        .flatMap(named -> storage.types.expand(named).stream())
                        .anyMatch(component -> component.layout.type() == type);
        return used ? Optional.of("End the subscription that keeps a grid current") : Optional.empty();
    }

    /** The ids will be other types', so it stops following until its user's next rebuild. */
    @Override
    public void forget(Set<Class<?>> undefined) {
        if (Stream.of(types).anyMatch(type -> undefined.contains(type.layout.type()))) {
            storage.indexes.remove(this);
        }
    }

    /** Comes before each search. */
    void prepare() {
        if (kept != null) {
            ensureCurrent();
            if (!searched && !storage.guard.areWorkersRunning()) {
                searched = true;
            }
        }
    }

    /** Returns whether the grid may be read without {@link #prepare}. */
    boolean isReady() {
        return kept == null || (isShared() && isCurrent());
    }

    /** Returns whether the code that is running could change the grid while it searches. */
    boolean isFollowing() {
        SystemState system = access.systemState;
        return !storage.guard.areWorkersRunning() && (kept != null || (system != null && system.ordered));
    }

    @Override
    protected boolean rebuildsItself() {
        return kept != null;
    }

    @Override
    protected void rebuild() {
        if (kept != null) {
            FieldColumns fields = kept.columnsOf(shape.fields);
            members = fields.matcher;
            sort.sort(kept, fields, true);
        }
    }

    @Override
    protected void runStarting() {
        searched = false;
        if (!memory.isSorted()) {
            outdate();
        }
    }

    @Override
    protected void update(int slot, int location) {
        if (!startFollowing()) {
            return;
        }
        Chunk chunk = storage.chunks.at(location);
        int row = location & Chunk.ROW_MASK;
        long handle = storage.entities.handleAt(slot);
        int entry = memory.lists.find(handle);
        boolean belongs = belongs(chunk, row);
        if (entry == CellLists.NONE && belongs && kept != null) {
            entry = memory.lists.add(handle);
            if (entry == CellLists.NONE) {
                outdate();
            }
        }
        if (entry != CellLists.NONE) {
            memory.lists.move(entry, belongs ? copy(chunk, row, entry) : shape.cells);
        }
    }

    @Override
    protected void remove(int slot) {
        int entry = startFollowing() ? memory.lists.find(storage.entities.handleAt(slot)) : CellLists.NONE;
        if (entry != CellLists.NONE) {
            memory.lists.move(entry, shape.cells);
        }
    }

    private boolean belongs(Chunk chunk, int row) {
        if (chunk.offsets == boundTo && (members == null || !members.filtersRows)) {
            return true;
        }
        if (members != null) {
            members.archetypes();
            return members.matches(chunk, row, null);
        }
        for (ComponentType type : types) {
            if (chunk.format.firstColumn(type) <= 0) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether a change is to be followed, and if so has the lists ready. */
    private boolean startFollowing() {
        if (kept == null) {
            return startFollowingOrderedSystem();
        }
        if (!searched && !isShared()) {
            outdate();
        } else if (!memory.lists.inUse) {
            try {
                memory.lists.start(storage.entities.slots());
            } catch (ColonnadeException _) {
                // The budget has no room. The change itself is made, and the next search sorts again.
                outdate();
            }
        }
        return isCurrent();
    }

    private boolean startFollowingOrderedSystem() {
        SystemState system = access.systemState;
        if (system == null || !system.ordered || !memory.isValid() || memory.used == 0) {
            return false;
        }
        if (followedRun != system.tick) {
            followedRun = system.tick;
            system.onFailure(memory::rollBack);
        }
        if (!memory.lists.inUse) {
            memory.lists.start(storage.entities.slots());
        }
        return true;
    }

    /** Copies a row's fields to an entry, and returns the cell of its position. */
    private int copy(Chunk chunk, int row, int entry) {
        if (chunk.offsets != boundTo) {
            boundTo = chunk.offsets;
            for (int field = 0; field < columns.length; field++) {
                columns[field] = chunk.offsets[chunk.format.firstColumn(types[field]) + leaves[field]];
            }
        }
        MemorySegment entries = memory.entries;
        long at = (long) entry * shape.stride;
        for (int field = 0; field < shape.widths.length; field++) {
            int width = shape.widths[field];
            long bits = Raw.getBits(chunk.data, columns[field] + (long) row * width, width);
            Raw.setBits(entries, at + shape.offsets[field], width, bits);
        }
        return shape.cellOf(entries, at);
    }
}
