package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.mutation.WritePlan.Member;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Compactor;
import dev.colonnade.core.storage.RowSet;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Transfer;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.PackedValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Adds components to all the rows of a set, or removes them. */
final class BatchEditor {
    private final Storage storage;
    private final Access access;
    private final HookTable hooks;
    private final Removals removals;
    private final Compactor compactor;

    BatchEditor(Access access, HookTable hooks, Removals removals, Compactor compactor) {
        this.storage = access.storage;
        this.access = access;
        this.hooks = hooks;
        this.removals = removals;
        this.compactor = compactor;
    }

    void set(RowSet rows, WritePlan plan, PackedValues values) {
        plan.prepare();
        if (plan.requirements == null) {
            set(rows, plan, values, plan.words);
        } else {
            Requirements.Completion whole = plan.requirements.ofNew();
            set(rows, whole.plan, whole.values(values, 0), plan.words);
        }
    }

    /** The values after the first {@code given} words are defaults, which replace nothing. */
    private void set(RowSet rows, WritePlan plan, PackedValues values, int given) {
        Map<ComponentType, IntArrayList> gaining = new LinkedHashMap<>();
        for (ComponentType type : plan.types) {
            if (hooks.has(type)) {
                gaining.put(type, holders(rows, type, false));
            }
            if (type.sparse) {
                reserveSparse(rows, storage.sparse(type));
            }
        }
        List<Transfer> transfers = prepare(rows, plan.addition);
        for (Member member = plan.first; member != null; member = member.next) {
            if (member.type.sparse) {
                setSparse(rows, member.type, values, member.start, member.start < given);
            }
        }
        for (Archetype archetype : rows.archetypes()) {
            if (!plan.addition.alters(archetype.signature)) {
                rows.forEach(archetype, (chunk, marked, count) -> {
                    for (int i = 0; i < count; i++) {
                        fill(plan, values, given, archetype, chunk, marked[i], marked[i] + 1);
                    }
                });
            }
        }
        for (Transfer transfer : transfers) {
            transfer.move(rows, (chunk, from, to) -> fill(plan, values, given, transfer.source, chunk, from, to));
            transfer.finish(compactor);
        }
        gaining.forEach((type, slots) -> slots.each(slot -> hooks.fire(HookTable.Moment.ADD, type, slot)));
    }

    void remove(RowSet rows, WritePlan plan) {
        plan.prepare();
        List<ComponentType> types = plan.types;
        Map<ComponentType, IntArrayList> losing = new LinkedHashMap<>();
        for (ComponentType type : types) {
            if (removals.areWatched(type)) {
                IntArrayList slots = holders(rows, type, true);
                removals.reserve(type, slots.size());
                losing.put(type, slots);
            }
        }
        List<Transfer> transfers = prepare(rows, plan.removal);
        losing.forEach((type, slots) -> slots.each(slot -> removals.announce(type, slot)));
        types.stream().filter(type -> type.sparse).forEach(type -> rows.forEachEntity(storage.sparse(type)::remove));
        for (Transfer transfer : transfers) {
            transfer.move(rows, (_, _, _) -> {});
            transfer.finish(compactor);
        }
    }

    /** Plans the moves, and takes all the memory that they need or none. */
    private List<Transfer> prepare(RowSet rows, Archetype.Change change) {
        List<Transfer> transfers = new ArrayList<>();
        Map<Archetype, Integer> arriving = new HashMap<>();
        try {
            for (Archetype source : rows.archetypes()) {
                if (change.alters(source.signature)) {
                    Transfer transfer =
                            new Transfer(source, storage.archetypes.edge(source, change), rows.count(source));
                    transfers.add(transfer);
                    transfer.prepare();
                    transfer.target.reserve(arriving.merge(transfer.target, transfer.looseRows(), Integer::sum));
                }
            }
        } catch (RuntimeException e) {
            transfers.forEach(Transfer::cancel);
            throw e;
        }
        return transfers;
    }

    /** Writes the values to rows that were in {@code source} before the batch. */
    private void fill(WritePlan plan, PackedValues values, int given, Archetype source, Chunk chunk, int from, int to) {
        for (Member member = plan.first; member != null; member = member.next) {
            ComponentType type = member.type;
            if (type.sparse || (member.start >= given && source.signature.has(type.id))) {
                continue;
            }
            for (int row = from; type.leafCount > 0 && row < to; row++) {
                member.codec.store(chunk, chunk.format.firstColumn(type), row, values, member.start);
            }
            if (source.signature.has(type.id)) {
                access.stampChanged(type, chunk, from, to);
            } else {
                access.stampAdded(type, chunk, from, to);
            }
        }
    }

    private void reserveSparse(RowSet rows, SparseTable table) {
        int[] lacking = {0};
        rows.forEachEntity(slot -> {
            table.reserveFor(slot);
            lacking[0] += table.locationOf(slot) < 0 ? 1 : 0;
        });
        table.reserve(lacking[0]);
    }

    private void setSparse(RowSet rows, ComponentType type, PackedValues values, int at, boolean replacing) {
        SparseTable table = storage.sparse(type);
        rows.forEachEntity(slot -> {
            int location = table.locationOf(slot);
            if (location < 0) {
                access.addSparse(table, slot, values, at);
            } else if (replacing) {
                access.replace(type, location, values, at);
            }
        });
    }

    private IntArrayList holders(RowSet rows, ComponentType type, boolean having) {
        return rows.entityIndices().select(slot -> (storage.locate(type, slot) >= 0) == having);
    }
}
