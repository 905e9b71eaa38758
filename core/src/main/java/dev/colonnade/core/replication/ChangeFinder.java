package dev.colonnade.core.replication;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.relation.EdgeSet;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.snapshot.schema.FieldForm;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.TickColumns;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.eclipse.collections.impl.map.mutable.primitive.IntLongHashMap;
import org.jspecify.annotations.Nullable;

/** Finds what has changed in a selection since the last look, mostly from the change ticks. */
final class ChangeFinder implements SelectedEntities.Visitor {
    final SelectedEntities members;

    /** The entities that came or went. */
    final Unacknowledged turnover = new Unacknowledged();

    final Unacknowledged[] byPart;

    private final Protocol protocol;
    private final Storage storage;

    /** By component, the members that had it. */
    private final BitSet[] held;

    /** By component, its sparse table's shrinkings; by hierarchy, its reorderings. */
    private final long[] counts;

    /** By component, the hashes of values that can be modified in place, which leaves no tick. */
    private final @Nullable IntLongHashMap[] digests;

    private final long[] ticks = new long[Chunk.ROWS];
    private final long[] stamped = new long[RowMask.WORDS];
    private final int[] written = new int[Chunk.ROWS + SlotLists.SLACK];
    private long since = Long.MAX_VALUE;

    ChangeFinder(Protocol protocol) {
        this.protocol = protocol;
        this.storage = protocol.storage;
        members = new SelectedEntities(storage.entities);
        byPart = new Unacknowledged[protocol.parts];
        Arrays.setAll(byPart, _ -> new Unacknowledged());
        held = new BitSet[protocol.components.length];
        Arrays.setAll(held, _ -> new BitSet());
        counts = new long[protocol.parts];
        digests = new IntLongHashMap[held.length];
        for (int part = 0; part < held.length; part++) {
            ComponentType type = protocol.components[part];
            if (type.sparse || type.leafCount > 0) {
                TickColumns.trackChanged(storage, type);
            }
            if (!protocol.schema(part).forms().stream().allMatch(FieldForm.Plain.class::isInstance)) {
                digests[part] = new IntLongHashMap();
            }
        }
        for (EdgeTable edges : protocol.relations) {
            edges.edits().track(edges);
        }
        for (LinkTable links : protocol.links) {
            links.edits().track(links);
        }
    }

    void find(LiveSelection selection) {
        members.update(selection, this::hasTicks, this);
        BitSet turned = members.turnover;
        turnover.fresh.or(turned);
        for (int part = 0; part < held.length; part++) {
            findValues(part, turned);
        }
        for (int i = 0; i < protocol.relations.length; i++) {
            findEdges(protocol.firstRelation + i, protocol.relations[i]);
        }
        for (int i = 0; i < protocol.links.length; i++) {
            findLinks(protocol.firstLink + i, protocol.links[i]);
        }
        Access access = protocol.engine.access;
        // A running system goes on writing with its own tick.
        since = access.systemState == null ? access.clock.cut() : access.tick() - 1;
    }

    @Override
    public void moved(Chunk chunk, int row, int slot) {
        for (int part = 0; part < held.length; part++) {
            ComponentType type = protocol.components[part];
            if (!type.sparse && held[part].get(slot) != (chunk.format.firstColumn(type) > 0)) {
                held[part].flip(slot);
                byPart[part].fresh.set(slot);
            }
        }
    }

    @Override
    public void scanned(Chunk chunk, long[] mask, boolean sameRows) {
        for (int part = 0; part < held.length; part++) {
            ComponentType type = protocol.components[part];
            if (hasTicks(chunk, type)) {
                int count = findWritten(type, chunk, mask);
                if (!sameRows) {
                    members.checkGenerations(written, count);
                }
                for (int i = 0; i < count; i++) {
                    byPart[part].fresh.set(written[i]);
                }
            }
        }
    }

    private boolean hasTicks(Chunk chunk) {
        for (ComponentType type : protocol.components) {
            if (hasTicks(chunk, type)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasTicks(Chunk chunk, ComponentType type) {
        return type.leafCount > 0 && chunk.format.firstColumn(type) > 0;
    }

    /** Puts the slots of the rows that were written into {@link #written}, and counts them. */
    private int findWritten(ComponentType type, Chunk chunk, long @Nullable [] mask) {
        int column = chunk.format.firstColumn(type) + type.changedColumn();
        if (chunk.latestTick(column) <= since) {
            return 0;
        }
        int words = RowMask.words(chunk.size);
        narrowByTicks(chunk, column, chunk.maskStampedAfter(column, since, stamped));
        stamped[words - 1] &= -1L >>> -chunk.size;
        for (int word = 0; mask != null && word < words; word++) {
            stamped[word] &= mask[word];
        }
        int count = SlotLists.listBits(stamped, words, written);
        chunk.toEntityIndices(written, count);
        return count;
    }

    /** The ticks are fetched in a short loop of their own, in which the processor overlaps the cache misses. */
    private void narrowByTicks(Chunk chunk, int column, long words) {
        for (long left = words; left != 0; left &= left - 1) {
            int from = Long.numberOfTrailingZeros(left) << 6;
            int rows = Math.min(Long.SIZE, chunk.size - from);
            MemorySegment.copy(chunk.data, ValueLayout.JAVA_LONG, chunk.offset(column, from), ticks, from, rows);
        }
        for (long left = words; left != 0; left &= left - 1) {
            int word = Long.numberOfTrailingZeros(left);
            stamped[word] &= laterTicks(word << 6);
        }
    }

    private long laterTicks(int from) {
        long later = 0;
        for (int row = 0; row < Long.SIZE; row += 4) {
            int at = from + row;
            long four = (since - ticks[at]) >>> 63
                    | (since - ticks[at + 1]) >>> 63 << 1
                    | (since - ticks[at + 2]) >>> 63 << 2
                    | (since - ticks[at + 3]) >>> 63 << 3;
            later |= four << row;
        }
        return later;
    }

    private void findValues(int part, BitSet turned) {
        ComponentType type = protocol.components[part];
        BitSet holders = held[part];
        BitSet fresh = byPart[part].fresh;
        holders.andNot(turned);
        forEach(turned, slot -> {
            if (members.slots.get(slot) && storage.locate(type, slot) >= 0) {
                holders.set(slot);
            }
        });
        if (type.sparse) {
            findSparse(part, storage.sparse(type));
        }
        IntLongHashMap known = digests[part];
        if (known != null) {
            compareDigests(part, known);
        } else if (!turned.isEmpty() && holdsHandles(type)) {
            storage.forEachChunkOf(type, chunk -> {
                for (int row = 0; row < chunk.size; row++) {
                    if (namesTurnover(type, chunk, row) && holders.get(chunk.entityIndex(row))) {
                        fresh.set(chunk.entityIndex(row));
                    }
                }
            });
        }
    }

    private void findSparse(int part, SparseTable table) {
        BitSet fresh = byPart[part].fresh;
        if (counts[part] != table.shrinkings()) {
            counts[part] = table.shrinkings();
            BitSet removed = new BitSet();
            forEach(held[part], slot -> {
                if (table.locationOf(slot) < 0) {
                    removed.set(slot);
                }
            });
            held[part].andNot(removed);
            fresh.or(removed);
        }
        for (int number = 0; number < table.chunkCount(); number++) {
            int count = findWritten(table.type, table.chunk(number), null);
            for (int i = 0; i < count; i++) {
                if (members.slots.get(written[i])) {
                    held[part].set(written[i]);
                    fresh.set(written[i]);
                }
            }
        }
    }

    private void compareDigests(int part, IntLongHashMap known) {
        PacketOutput out = new PacketOutput(members, 0);
        IntLongHashMap now = new IntLongHashMap(known.size());
        forEach(held[part], slot -> {
            int location = storage.locate(protocol.components[part], slot);
            out.writeValue(protocol.schema(part), storage.chunks.at(location), location & Chunk.ROW_MASK);
            long digest = out.takeDigest();
            now.put(slot, digest);
            if (known.getIfAbsent(slot, ~digest) != digest) {
                byPart[part].fresh.set(slot);
            }
        });
        digests[part] = now;
    }

    private static boolean holdsHandles(ComponentType type) {
        return type.layout.leaves().stream().anyMatch(leaf -> leaf.kind() == LeafKind.ENTITY);
    }

    /** Returns whether a value has a handle that the client must now map to another entity, or to none. */
    private boolean namesTurnover(ComponentType type, Chunk chunk, int row) {
        for (int leaf = 0; leaf < type.leafCount; leaf++) {
            if (type.layout.leaves().get(leaf).kind() == LeafKind.ENTITY) {
                long handle = Raw.getLong(chunk.data, chunk.offset(chunk.format.firstColumn(type) + leaf, row));
                if (handle != 0 && (int) handle >= 0 && members.turnover.get((int) handle)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The client appends the children that it is sent, so each comes with all its later siblings. */
    private void findEdges(int part, EdgeTable edges) {
        BitSet fresh = byPart[part].fresh;
        findSources(edges, fresh);
        if (!edges.relation.isHierarchy()) {
            return;
        }
        if (!edges.forEachReordered(counts[part], parent -> edges.forEachSource(parent, fresh::set))) {
            fresh.or(members.slots);
        }
        counts[part] = edges.reorderings();
        fresh.or(members.turnover);
        fresh.and(members.slots);
        BitSet later = new BitSet();
        forEach(fresh, child -> {
            for (int at = child; at != EdgeTable.NONE && !later.get(at); at = edges.nextSource(at)) {
                later.set(at);
            }
        });
        later.and(members.slots);
        fresh.or(later);
    }

    private void findLinks(int part, LinkTable links) {
        BitSet fresh = byPart[part].fresh;
        findSources(links, fresh);
        LinkValues values = links.values;
        if (values != null && !members.turnover.isEmpty() && holdsHandles(values.type)) {
            forEach(
                    members.slots,
                    source -> links.lists(false).forEach(source, (_, row) -> {
                        if (namesTurnover(values.type, values.rows().chunkOf(row), row & Chunk.ROW_MASK)) {
                            fresh.set(source);
                        }
                    }));
        }
    }

    /** Finds the sources that were edited or whose target came. When a target goes, the client cuts its edges. */
    private void findSources(EdgeSet edges, BitSet fresh) {
        edges.edits().forEachLater(since, fresh::set);
        forEach(members.turnover, target -> {
            if (members.slots.get(target)) {
                edges.forEachSource(target, fresh::set);
            }
        });
        fresh.and(members.slots);
    }

    private static void forEach(BitSet slots, IntConsumer action) {
        for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
            action.accept(slot);
        }
    }
}
