package dev.colonnade.core.pass;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Field;
import dev.colonnade.core.Relation;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.lattice.CellRecords;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Identities;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.type.ColumnTable;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.SlabPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One system's reads by handle, for kernels. A lookup goes in steps, each for many rows, so that the cache misses of a
 * step overlap. No step throws or changes anything: what cannot be found is negative, zero or null.
 */
public final class StagedLookups {
    /** Stands for a component whose leaves are the entity's key: {@link #KEY_BY_SLOT} and {@link #KEY_BY_ROW}. */
    public static final Class<?> KEYS = Identities.class;

    public static final int KEY_BY_SLOT = 0;
    public static final int KEY_BY_ROW = 1;

    private final Engine engine;
    private final Storage storage;
    private final SystemState systemState;
    private final List<SlotCopy> copies = new ArrayList<>(0);

    public StagedLookups(SystemBinding system) {
        this.engine = system.engine;
        this.storage = engine.storage;
        this.systemState = system.systemState;
    }

    /** Returns the memory for a kernel's work during one run, which never decides what fits a budget. */
    public SlabPool scratch() {
        return storage.scratch;
    }

    /** Returns a resource, if it is there and the system may read it. One that may be changed is saved for a rollback. */
    public @Nullable Object resource(Class<?> type, boolean mayChange) {
        ResourceCell cell = engine.resources.peek(type);
        if (cell == null
                || (systemState.worker
                        && !systemState.readsResources.has(cell.id)
                        && !systemState.writesResources.has(cell.id))) {
            return null;
        }
        return cell.find(mayChange ? systemState : null);
    }

    /** Returns the type of a class or a field, if it is in use and the system may read it on its own or any entity. */
    public @Nullable Object component(@Nullable Object classOrField, boolean own) {
        if (classOrField == KEYS) {
            return KEYS;
        }
        Layout layout = classOrField instanceof Field field
                ? Fields.placeOf(field).layout()
                : classOrField instanceof Class<?> named ? Shapes.layout(named) : null;
        ComponentType type = layout == null ? null : storage.types.peek(layout);
        return type != null
                        && (!systemState.worker
                                || systemState.lookups.has(type.id)
                                || (own && systemState.reads.has(type.id)))
                ? type
                : null;
    }

    public boolean hasIdentities() {
        return storage.identities.areUsed();
    }

    public static int leafOf(@Nullable Object field) {
        return field instanceof Field known ? Fields.placeOf(known).leaf() : 0;
    }

    /** Returns what {@link StagedLinks} lists for a link or a relation, or null if its name clashes with another's. */
    public @Nullable Object lists(@Nullable Object kind, boolean backwards) {
        return StagedLinks.listsOf(engine.relations, kind, backwards);
    }

    /** Returns a link's records, or null if it carries none or, given a class, those of another. */
    public @Nullable Object records(@Nullable Object link, @Nullable Object type) {
        return StagedLinks.recordsOf(engine.relations, link, type);
    }

    /**
     * Returns a type, or a copy of it if so many rows will read it often enough over some lists. On the calling thread
     * only. The copy has just the leaves that are then {@linkplain #include included}, and lasts until {@link #endRun}.
     */
    public @Nullable Object bySlot(@Nullable Object component, @Nullable Object lists, int rows) {
        double slots = storage.entities.slots();
        if (!(component instanceof ComponentType type)
                || type.sparse
                || StagedLinks.countOf(engine.relations, lists) * (rows / slots) < slots) {
            return component;
        }
        int index = 0;
        while (index < copies.size() && copies.get(index).type != type) {
            index++;
        }
        if (index == copies.size()) {
            copies.add(new SlotCopy(storage, type));
        }
        copies.get(index).open();
        return copies.get(index);
    }

    /** Makes sure that a leaf can be read from what {@link #bySlot} returned. */
    public static void include(@Nullable Object component, int leaf) {
        if (component instanceof SlotCopy copy) {
            copy.include(leaf);
        }
    }

    /** Gives back the memory of the copies. */
    public void endRun() {
        for (int i = 0; i < copies.size(); i++) {
            copies.get(i).close();
        }
    }

    /** Finds the locations of the values in slots that are in use. */
    public void locate(@Nullable Object component, int[] slots, int count, int[] locations) {
        if (component instanceof SlotCopy copy) {
            copy.locate(slots, count, locations);
        } else if (!(component instanceof ComponentType type)) {
            Arrays.fill(locations, 0, count, -1);
        } else if (type.sparse) {
            for (int i = 0; i < count; i++) {
                locations[i] = storage.locateSparse(type, slots[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                locations[i] = storage.entities.locationAt(slots[i]);
            }
            keepHolders(type, locations, count, locations);
        }
    }

    /** Finds the handles in slots that are in use. */
    public void handles(int[] slots, int count, long[] handles) {
        storage.entities.handlesAt(slots, count, false, handles);
    }

    /** Finds the locations of the handles' rows. */
    public void rows(long[] handles, int count, int[] rows) {
        storage.entities.locationsOf(handles, count, rows);
    }

    /** Finds the locations of a type's values. */
    public void locate(@Nullable Object component, long[] handles, int[] rows, int count, int[] locations) {
        if (!(component instanceof ComponentType type)) {
            Arrays.fill(locations, 0, count, -1);
            return;
        }
        if (type.sparse) {
            for (int i = 0; i < count; i++) {
                locations[i] = rows[i] < 0 ? -1 : storage.locateSparse(type, (int) handles[i]);
            }
            return;
        }
        keepHolders(type, rows, count, locations);
    }

    private static void keepHolders(ComponentType type, int[] rows, int count, int[] locations) {
        ColumnTable columns = type.columns;
        for (int i = 0; i < count; i++) {
            locations[i] = columns.has(rows[i]) ? rows[i] : -1;
        }
    }

    /** Reads a leaf of up to four bytes, sign-extended. In a lattice's records, a location is a cell's number, and in a link's a row. */
    public void read(@Nullable Object component, int leaf, int[] locations, int count, int[] cells) {
        if (component instanceof CellRecords lattice) {
            lattice.read(leaf, locations, count, cells);
        } else if (component instanceof SlotCopy copy) {
            copy.read(leaf, locations, count, cells);
        } else if (component instanceof LinkValues records) {
            for (int i = 0; i < count; i++) {
                cells[i] = (int) records.bits(locations[i], leaf);
            }
        }
        if (component instanceof ComponentType type) {
            type.columns.read(leaf, locations, count, cells);
        }
    }

    public void read(@Nullable Object component, int leaf, int[] locations, int count, long[] cells) {
        for (int i = 0; component == KEYS && i < count; i++) {
            cells[i] = leaf == KEY_BY_SLOT
                    ? storage.identities.keyIn(locations[i])
                    : storage.identities.keyAt(locations[i]);
        }
        if (component instanceof CellRecords lattice) {
            lattice.read(leaf, locations, count, cells);
        } else if (component instanceof SlotCopy copy) {
            copy.read(leaf, locations, count, cells);
        } else if (component instanceof LinkValues records) {
            for (int i = 0; i < count; i++) {
                cells[i] = records.bits(locations[i], leaf);
            }
        }
        if (component instanceof ComponentType type) {
            type.columns.read(leaf, locations, count, cells);
        }
    }

    public void read(@Nullable Object component, int leaf, int[] locations, int count, @Nullable Object[] cells) {
        for (int i = 0; i < count; i++) {
            cells[i] = null;
            if (locations[i] >= 0 && component instanceof ComponentType type) {
                cells[i] = type.columns.referencesAt(locations[i], leaf)[locations[i] & Chunk.ROW_MASK];
            } else if (component instanceof LinkValues records) {
                cells[i] = records.rows().chunkOf(locations[i]).references[1 + leaf][locations[i] & Chunk.ROW_MASK];
            }
        }
    }

    /** Finds the handles of the edges' targets: 0 for none, and -1 if the relation clashes with another. */
    public void targets(@Nullable Object relation, long[] handles, int[] rows, int count, long[] targets) {
        EdgeTable edges;
        try {
            edges = relation instanceof Relation known ? engine.relations.peek(known) : null;
        } catch (ColonnadeException _) {
            Arrays.fill(targets, 0, count, -1);
            return;
        }
        for (int i = 0; i < count; i++) {
            targets[i] = edges == null || rows[i] < 0 ? EdgeTable.NONE : edges.target((int) handles[i]);
        }
        for (int i = 0; i < count; i++) {
            targets[i] = targets[i] == EdgeTable.NONE ? 0 : storage.entities.handleAt((int) targets[i]);
        }
    }
}
