package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.relation.Adjacency;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.storage.Guard;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.RowCodec;
import dev.colonnade.memory.IntList;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Checks and makes the changes to one kind of link. One that a hook asks for is dropped if an end dies first. */
public final class LinkEditor {
    private static final String OPERATION = "change a link";

    final LinkTable table;

    private final Access access;
    private final Guard guard;
    private final Mutator mutator;

    LinkEditor(LinkTable table, Access access, Mutator mutator) {
        this.table = table;
        this.access = access;
        this.guard = access.storage.guard;
        this.mutator = mutator;
    }

    /** Adds a link or replaces its record, and returns whether it is new. */
    public boolean set(long source, long target, @Nullable Object value) {
        boolean deferring = mutator.isDeferring(OPERATION);
        checkCarries(value != null);
        PackedValues packed = value == null ? null : pack(value);
        checkEnds(source, target);
        boolean isNew = !exists(source, target);
        if (deferring) {
            mutator.hooks.deferred.add(() -> {
                if (isAlive(source) && isAlive(target)) {
                    put((int) source, (int) target, packed);
                }
            });
        } else {
            put((int) source, (int) target, packed);
            mutator.hooks.settle();
        }
        return isNew;
    }

    public boolean remove(long source, long target) {
        boolean deferring = mutator.isDeferring(OPERATION);
        boolean had = exists(source, target);
        if (deferring) {
            mutator.hooks.deferred.add(() -> remove(source, target));
        } else if (had) {
            mutator.edgeHooks.cutting(table, (int) source, (int) target);
            table.remove((int) source, (int) target);
            table.noteEdit((int) source, (int) target, access.tick());
            mutator.hooks.settle();
        }
        return had;
    }

    public void removeAll(long entity) {
        mutator.perform(OPERATION, () -> {
            if (isAlive(entity)) {
                if (mutator.edgeHooks.watches(table)) {
                    mutator.edgeHooks.isolating(table, (int) entity, _ -> false);
                }
                table.isolate((int) entity, access.tick());
            }
        });
    }

    public void clear() {
        mutator.perform(OPERATION, () -> {
            if (mutator.edgeHooks.watches(table)) {
                table.forEach(
                        access.storage.entities.slots(),
                        (source, target, _) -> mutator.edgeHooks.cutting(table, source, target));
            }
            table.clear(access.tick());
        });
    }

    /** Adds many links, all or none. The functions run before anything changes. */
    public void setAll(
            int count, IntFunction<Entity> sources, IntFunction<Entity> targets, @Nullable IntFunction<?> values) {
        Objects.requireNonNull(sources, "sources");
        Objects.requireNonNull(targets, "targets");
        checkCarries(values != null);
        if (count < 0) {
            throw CoreError.INVALID_ARGUMENT.because("Cannot add " + count + " links.", "Give 0 or more.");
        }
        if (count > LinkTable.MAX_LINKS) {
            throw LinkTable.tooMany(table.link);
        }
        mutator.perform(OPERATION, () -> {
            IntList ends = new IntList();
            PackedValues packed = new PackedValues(0);
            guard.enterIteration();
            try {
                for (int i = 0; i < count; i++) {
                    long source =
                            Objects.requireNonNull(sources.apply(i), "a source").toLong();
                    long target =
                            Objects.requireNonNull(targets.apply(i), "a target").toLong();
                    if (values != null) {
                        packed.append(pack(RowCodec.present(values.apply(i), "A link's record")), 0);
                    }
                    checkEnds(source, target);
                    ends.add((int) source);
                    ends.add((int) target);
                }
            } finally {
                guard.leaveIteration();
            }
            putAll(ends, packed);
        });
    }

    private void put(int source, int target, @Nullable PackedValues value) {
        int known = table.lists(false).find(source, target);
        int row = known != Adjacency.ABSENT ? known : table.add(source, target);
        if (value != null) {
            Objects.requireNonNull(table.values).store(row, value, 0);
        }
        if (known == Adjacency.ABSENT || value != null) {
            table.noteEdit(source, target, access.tick());
        }
        if (known == Adjacency.ABSENT) {
            mutator.edgeHooks.related(table, source, target);
        }
    }

    private void putAll(IntList ends, PackedValues packed) {
        BitSet added = table.addAll(ends, access.storage.entities.slots());
        LinkValues values = table.values;
        for (int i = 0; i < ends.size() / 2; i++) {
            int source = ends.get(2 * i);
            int target = ends.get(2 * i + 1);
            if (values != null) {
                values.store(table.lists(false).find(source, target), packed, i * values.type.layout.words());
            }
            if (values != null || added.get(i)) {
                table.noteEdit(source, target, access.tick());
            }
        }
        if (mutator.edgeHooks.watches(table)) {
            added.stream().forEach(i -> mutator.edgeHooks.related(table, ends.get(2 * i), ends.get(2 * i + 1)));
        }
    }

    /** Takes a record apart, after which none of the user's code runs. */
    private PackedValues pack(Object value) {
        LinkValues values = Objects.requireNonNull(table.values);
        Layout layout = values.type.layout;
        PackedValues packed = new PackedValues(layout.words());
        layout.codec().pack(packed, layout, layout.type().cast(value));
        values.type.validate(value);
        return packed;
    }

    /** Throws unless the links carry a record just if the caller deals in one. */
    public void checkCarries(boolean record) {
        if (record && table.values == null) {
            throw CoreError.INVALID_ARGUMENT.because(
                    table.link + " carries no record.", "Leave it out, or use Link.of(name, type).");
        }
        if (!record && table.values != null) {
            throw CoreError.INVALID_ARGUMENT.because(
                    table.link + " carries a record, and none was given.", "Use set or setAll.");
        }
    }

    private void checkEnds(long source, long target) {
        guard.checkReachable();
        mutator.requireAliveOrComing(source);
        mutator.requireAliveOrComing(target);
        if (source == target) {
            throw CoreError.INVALID_EDGE.because(
                    "In '" + table.link.name() + "', " + Entity.fromLong(source) + " cannot link to itself.",
                    "Give another target.");
        }
    }

    private boolean exists(long source, long target) {
        return isAlive(source) && isAlive(target) && table.hasEdge((int) source, (int) target);
    }

    private boolean isAlive(long handle) {
        return access.storage.entities.locationOf(handle) >= 0;
    }
}
