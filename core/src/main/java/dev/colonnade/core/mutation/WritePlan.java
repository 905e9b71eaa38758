package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowStore;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.RowCodec;
import dev.colonnade.core.type.Shape;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is the same each time one sequence of component types is spawned with, set or removed.
 *
 * <p>Plans form a tree with a step for each type, and each thread has its own tree. Finding a plan does not touch the
 * world, so a worker can do it for a command. {@link #prepare} then looks the types up.
 */
public final class WritePlan {
    /** One of a plan's types. They are linked, because the JIT's set-up of a loop over an array outweighs a turn or two. */
    static final class Member {
        final ComponentType type;
        final RowCodec codec;

        /** Where the packed value starts, counted from the first member's. */
        final int start;

        final @Nullable Member next;

        /** A sparse type's table, once it has been needed. */
        private @Nullable SparseTable table;

        /** The next member that is sparse if this one is, and otherwise the next that is not. */
        @Nullable
        Member nextAlike;

        /** Returns where the entity in a slot has its value of this sparse type, or -1. */
        int locateSparse(Storage storage, int slot) {
            return table != null ? table.locationOf(slot) : storage.locateSparse(type, slot);
        }

        /** Removes a slot's value of this sparse type, and returns whether there was one. */
        boolean removeSparse(Storage storage, int slot) {
            return (table != null || storage.peekSparse(type) != null)
                    && table(storage).remove(slot);
        }

        SparseTable table(Storage storage) {
            if (table == null) {
                table = storage.sparse(type);
            }
            return table;
        }

        private Member(ComponentType type, int start, @Nullable Member next) {
            this.type = type;
            this.codec = type.layout.codec();
            this.start = start;
            this.next = next;
        }
    }

    private static final RowStore NO_CELLS = new RowStore();

    /** The number of words that the values take when packed. */
    public final int words;

    // Set by prepare.
    @Nullable
    Member first;

    @Nullable
    Member firstDense;

    @Nullable
    Member firstSparse;

    List<ComponentType> types = List.of();
    boolean validated;
    boolean hooked;
    boolean hasDisabledTag;

    /** Null unless one of the types requires another. */
    @Nullable
    Requirements requirements;

    Archetype.Change addition = new Archetype.Change(Bits.EMPTY, true);
    Archetype.Change removal = addition;

    private final Storage storage;
    private final HookTable hooks;
    private final @Nullable WritePlan shorter;
    private final @Nullable Layout last;

    /** The plans with one more type, in an open hash table by that type's layout. */
    private @Nullable WritePlan[] longer = new WritePlan[1];

    private int longerCount;

    /** The {@link HookTable#revision} that the plan was prepared for. */
    private long revision = -1;

    // Where a spawn goes, and the chunks' offsets that its cells are for.
    private @Nullable Archetype archetype;
    private int @Nullable [] offsets;
    private RowStore cells = NO_CELLS;

    /** Whether a member that is not sparse has references, and so is left to its codec. */
    private boolean hasReferences;

    /** Creates the root of a tree: the plan for no types. */
    WritePlan(Storage storage, HookTable hooks) {
        this.storage = storage;
        this.hooks = hooks;
        this.shorter = null;
        this.last = null;
        this.words = 0;
    }

    private WritePlan(WritePlan shorter, Layout last) {
        this.storage = shorter.storage;
        this.hooks = shorter.hooks;
        this.shorter = shorter;
        this.last = last;
        this.words = shorter.words + last.words();
    }

    /** Returns the plan for these types and then those of the packed values from a position on. */
    public WritePlan then(PackedValues values, int from) {
        WritePlan plan = this;
        for (int at = from; at < values.size(); at = from + plan.words - words) {
            plan = plan.then(values.layoutAt(at));
        }
        return plan;
    }

    /** Returns the plan for these types and then all of a shape's, optional or not. */
    public WritePlan then(Shape shape) {
        if (shape instanceof Layout layout) {
            return then(layout);
        }
        WritePlan plan = shape instanceof Shape.Maybe maybe ? then(maybe.layout()) : this;
        for (int i = 0;
                shape instanceof Shape.Group group && i < group.members().size();
                i++) {
            plan = plan.then(group.members().get(i));
        }
        return plan;
    }

    void forgetLonger() {
        longer = new WritePlan[1];
        longerCount = 0;
    }

    boolean isPrepared() {
        return revision == hooks.revision();
    }

    /** Looks the types up, which defines those that are new, unless nothing has changed since the last time. */
    void prepare() {
        if (!isPrepared()) {
            lookUp();
        }
    }

    /** Prepares the plan, and throws if a validator refuses one of its values. */
    void check(PackedValues values, int at) {
        prepare();
        for (Member member = first; validated && member != null; member = member.next) {
            if (member.type.validated) {
                member.type.validate(member.codec.unpack(values, at + member.start));
            }
        }
    }

    public List<Layout> layouts() {
        List<Layout> layouts = new ArrayList<>();
        for (WritePlan plan = this; plan.shorter != null && plan.last != null; plan = plan.shorter) {
            layouts.add(plan.last);
        }
        return layouts.reversed();
    }

    /** Returns whether the entity in a slot and a row has all of the types. */
    boolean isHeldBy(int slot, int row) {
        for (Member member = first; member != null; member = member.next) {
            if (storage.locate(member.type, slot, row) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Returns those of the types that the entity in a slot and a row has, or those that it lacks. */
    List<ComponentType> typesOf(int slot, int row, boolean held) {
        List<ComponentType> some = new ArrayList<>(types.size());
        for (Member member = first; member != null; member = member.next) {
            if ((storage.locate(member.type, slot, row) >= 0) == held) {
                some.add(member.type);
            }
        }
        return some;
    }

    /** Returns the archetype of an entity that has just these types. */
    Archetype archetype() {
        if (archetype == null || archetype.number < 0) {
            archetype = storage.archetypes.of(addition.types());
        }
        return archetype;
    }

    /** Stores a slot, and the packed values that are not sparse, in a row that has their columns. */
    void store(Chunk chunk, int row, int slot, PackedValues values, int at) {
        if (chunk.offsets != offsets) {
            bind(chunk);
        }
        cells.store(chunk, row, slot, values.words, at);
        if (hasReferences) {
            storeReferences(chunk, row, values, at);
        }
    }

    /** Stores the values, which follow each other, of a chunk's rows from one on. */
    void storeRows(Chunk chunk, int from, PackedValues values, int at) {
        for (Member member = firstDense; member != null; member = member.nextAlike) {
            Layout layout = member.type.layout;
            int first = chunk.format.firstColumn(member.type);
            int word = at + member.start;
            if (layout.hasReferences()) {
                for (int row = from; row < chunk.size; row++, word += words) {
                    member.codec.store(chunk, first, row, values, word);
                }
            } else {
                for (int leaf = 0; leaf < member.type.leafCount; leaf++) {
                    RowStore.storeColumn(chunk, first + leaf, from, values.words, word, words);
                    word += layout.leaves().get(leaf).kind().words();
                }
            }
        }
    }

    private void storeReferences(Chunk chunk, int row, PackedValues values, int at) {
        for (Member member = firstDense; member != null; member = member.nextAlike) {
            if (member.type.layout.hasReferences()) {
                member.codec.store(chunk, chunk.format.firstColumn(member.type), row, values, at + member.start);
            }
        }
    }

    private void bind(Chunk chunk) {
        IntList found = new IntList();
        hasReferences = false;
        for (Member member = firstDense; member != null; member = member.nextAlike) {
            Layout layout = member.type.layout;
            hasReferences |= layout.hasReferences();
            int first = chunk.format.firstColumn(member.type);
            for (int leaf = 0, word = member.start; !layout.hasReferences() && leaf < member.type.leafCount; leaf++) {
                LeafKind kind = layout.leaves().get(leaf).kind();
                found.addAll(word, chunk.offsets[first + leaf], kind.width());
                word += kind.words();
            }
        }
        cells = new RowStore(found.toArray());
        offsets = chunk.offsets;
    }

    private WritePlan then(Layout layout) {
        WritePlan plan = longer[layout.id() & (longer.length - 1)];
        return plan != null && plan.last == layout ? plan : findOrAdd(layout);
    }

    private WritePlan findOrAdd(Layout layout) {
        WritePlan plan = longer[positionOf(layout)];
        if (plan != null) {
            return plan;
        }
        if (2 * ++longerCount > longer.length) {
            @Nullable WritePlan[] old = longer;
            longer = new WritePlan[4 * old.length];
            for (WritePlan each : old) {
                if (each != null && each.last != null) {
                    longer[positionOf(each.last)] = each;
                }
            }
        }
        plan = new WritePlan(this, layout);
        longer[positionOf(layout)] = plan;
        return plan;
    }

    private int positionOf(Layout layout) {
        for (int probe = layout.id(); ; probe++) {
            WritePlan plan = longer[probe & (longer.length - 1)];
            if (plan == null || plan.last == layout) {
                return probe & (longer.length - 1);
            }
        }
    }

    private void lookUp() {
        List<ComponentType> found = new ArrayList<>();
        List<ComponentType> dense = new ArrayList<>();
        validated = false;
        hooked = false;
        hasDisabledTag = false;
        for (Layout layout : layouts()) {
            ComponentType type = storage.types.component(layout);
            if (found.contains(type)) {
                throw CoreError.INVALID_ARGUMENT.because(
                        type.name() + " is given twice.", "An entity has at most one of each type.");
            }
            found.add(type);
            if (!type.sparse) {
                dense.add(type);
            }
            validated |= type.validated;
            hasDisabledTag |= layout.type() == Disabled.class;
            hooked |= hooks.has(type);
        }
        types = List.copyOf(found);
        first = null;
        firstDense = null;
        firstSparse = null;
        int start = words;
        for (ComponentType type : found.reversed()) {
            start -= type.layout.words();
            first = new Member(type, start, first);
            if (type.sparse) {
                first.nextAlike = firstSparse;
                firstSparse = first;
            } else {
                first.nextAlike = firstDense;
                firstDense = first;
            }
        }
        addition = new Archetype.Change(Conditions.ids(dense), true);
        removal = new Archetype.Change(addition.types(), false);
        archetype = null;
        offsets = null;
        requirements = Requirements.of(storage, this);
        // Defaults are validated too, which keeps such writes out of runs.
        validated |= requirements != null;
        revision = hooks.revision();
    }
}
