package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.WordRun;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.RowCodec;
import dev.colonnade.core.type.Shape;
import dev.colonnade.memory.Bits;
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

        /** The type's first column in the chunks that the plan is bound to. */
        private int column;

        /** If not 0, this many words from here on, those of later members too, are stored as one {@link WordRun}. */
        private int run;

        /** The next member with something to store that is in no earlier one's run. */
        private @Nullable Member nextToStore;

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

    // Where a spawn goes, and the chunks' offsets that the members are bound to.
    private @Nullable Archetype archetype;
    private int @Nullable [] offsets;
    private @Nullable Member firstToStore;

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

    List<Layout> layouts() {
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

    /** Stores the packed values that are not sparse in a row that has their columns. */
    void store(Chunk chunk, int row, PackedValues values, int at) {
        if (chunk.offsets != offsets) {
            bind(chunk);
        }
        for (Member member = firstToStore; member != null; member = member.nextToStore) {
            if (member.run > 0) {
                WordRun.store(
                        values.words,
                        at + member.start,
                        chunk.data,
                        chunk.offsets[member.column] + ((long) row << 2),
                        member.run);
            } else {
                member.codec.store(chunk, member.column, row, values, at + member.start);
            }
        }
    }

    /** As {@link #store}, for a chunk's rows from one on, whose values follow each other. */
    void storeRows(Chunk chunk, int from, PackedValues values, int at) {
        if (chunk.offsets != offsets) {
            bind(chunk);
        }
        for (Member member = firstToStore; member != null; member = member.nextToStore) {
            int start = at + member.start;
            if (member.run > 0) {
                long write = chunk.offset(member.column, from);
                WordRun.storeRows(values.words, start, words, chunk.data, write, member.run, chunk.size - from);
            } else {
                for (int row = from; row < chunk.size; row++, start += words) {
                    member.codec.store(chunk, member.column, row, values, start);
                }
            }
        }
    }

    private void bind(Chunk chunk) {
        Member previous = null;
        firstToStore = null;
        for (Member member = firstDense; member != null; member = member.nextAlike) {
            member.column = chunk.format.firstColumn(member.type);
            member.nextToStore = null;
            if (member.type.leafCount == 0) {
                continue;
            }
            if (previous != null
                    && previous.start + previous.run == member.start
                    && continuesRun(chunk, previous.column, previous.run, member)) {
                previous.run += member.type.leafCount;
                continue;
            }
            member.run = continuesRun(chunk, member.column, 0, member) ? member.type.leafCount : 0;
            if (previous == null) {
                firstToStore = member;
            } else {
                previous.nextToStore = member;
            }
            previous = member;
        }
        offsets = chunk.offsets;
    }

    /** Returns whether all of a member's leaves can be added to a run that starts at a column. */
    private static boolean continuesRun(Chunk chunk, int column, int cells, Member member) {
        for (int leaf = 0; leaf < member.type.leafCount; leaf++) {
            if (member.type.width(leaf) != Integer.BYTES
                    || !WordRun.continues(chunk.offsets[column], cells + leaf, chunk.offsets[member.column + leaf])) {
                return false;
            }
        }
        return true;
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
