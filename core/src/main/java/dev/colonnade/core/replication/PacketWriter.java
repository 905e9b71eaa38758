package dev.colonnade.core.replication;

import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ColumnTable;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.IntList;
import dev.colonnade.memory.Raw;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.jspecify.annotations.Nullable;

/** Writes one packet, as {@link Protocol} describes it. */
final class PacketWriter {
    private static final int BATCH = 256;

    private final Protocol protocol;
    private final Storage storage;
    private final ChangeFinder changes;
    private final BitSet members;
    private final PacketOutput out;
    private final Map<IntBuffer, Integer> shapes = new HashMap<>();

    /** By hierarchy's part, how many siblings follow each child that has been counted. */
    private final Map<Integer, IntIntHashMap> laterSiblings = new HashMap<>();

    private final int[] codes;
    private int[] lastCodes = {};
    private int lastShape;
    private final int[] upcoming = new int[BATCH];

    /** Keeps the JIT from dropping the reads of {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    PacketWriter(Protocol protocol, ChangeFinder changes, int expectedBytes) {
        this.protocol = protocol;
        this.storage = protocol.storage;
        this.changes = changes;
        this.members = changes.members.slots;
        this.out = new PacketOutput(changes.members, Math.max(0, expectedBytes));
        this.codes = new int[protocol.parts];
    }

    byte[] write(int session, int sequence, int base) {
        out.writeBits(1, Protocol.VERSION);
        out.writeBits(Integer.BYTES, protocol.fingerprint);
        out.writeBits(Integer.BYTES, session);
        out.writeNumber(sequence);
        out.writeNumber(base);

        BitSet whole = new BitSet();
        BitSet due = new BitSet(members.length());
        changes.turnover.advance(sequence, base, whole);
        for (Unacknowledged part : changes.byPart) {
            part.advance(sequence, base, due);
        }
        whole = base == 0 ? members : whole;
        due.or(whole);
        due.and(members);

        for (int last = -1, slot = whole.nextSetBit(0); slot >= 0; last = slot, slot = whole.nextSetBit(slot + 1)) {
            out.writeNumber(slot - last);
            out.writeNumber(members.get(slot) ? storage.entities.handleAt(slot) >>> 32 : 0);
        }
        out.writeNumber(0);
        int[] batch = new int[BATCH];
        for (int last = -1, next = due.nextSetBit(0); next >= 0; ) {
            int count = 0;
            for (; next >= 0 && count < BATCH; next = due.nextSetBit(next + 1)) {
                batch[count++] = next;
            }
            prefetch(batch[count - 1]);
            for (int i = 0; i < count; i++) {
                out.writeNumber(batch[i] - last);
                last = batch[i];
                writeEntry(last, whole.get(last));
            }
        }
        out.writeNumber(0);
        return out.finish();
    }

    /** Touches the changed values up to a slot, in loops so short that the processor overlaps their cache misses. */
    private void prefetch(int lastSlot) {
        for (int part = 0; part < protocol.firstRelation; part++) {
            ComponentType type = protocol.components[part];
            int count = type.sparse ? 0 : changes.byPart[part].upcoming(lastSlot, upcoming);
            for (int i = 0; i < count; i++) {
                upcoming[i] = storage.entities.locationAt(upcoming[i]);
            }
            for (int leaf = 0; count > 0 && leaf < type.leafCount; leaf++) {
                prefetched += touch(type, leaf, count);
            }
        }
    }

    private int touch(ComponentType type, int leaf, int count) {
        ColumnTable columns = type.columns;
        long width = type.width(leaf);
        if (width == 0) {
            return 0;
        }
        int sum = 0;
        for (int i = 0; i < count; i++) {
            int location = upcoming[i];
            if (columns.has(location)) {
                long at = columns.startAt(location, leaf) + (location & Chunk.ROW_MASK) * width;
                sum += Raw.getByte(columns.segmentAt(location), at);
            }
        }
        return sum;
    }

    private void writeEntry(int slot, boolean isWhole) {
        int count = 0;
        for (int part = 0; part < protocol.parts; part++) {
            boolean changed = changes.byPart[part].has(slot);
            if (isWhole ? has(part, slot) : changed) {
                codes[count++] = 2 * part + (isWhole || has(part, slot) ? 1 : 0);
            }
        }
        writeShape(count);
        for (int i = 0; i < count; i++) {
            if (codes[i] % 2 == 1) {
                writePart(codes[i] / 2, slot);
            }
        }
    }

    private boolean has(int part, int slot) {
        if (part < protocol.firstRelation) {
            return storage.locate(protocol.components[part], slot) >= 0;
        }
        if (part >= protocol.firstLink) {
            return protocol.links[part - protocol.firstLink].hasTargets(slot);
        }
        int target = protocol.relations[part - protocol.firstRelation].target(slot);
        return target != EdgeTable.NONE && members.get(target);
    }

    private void writeShape(int count) {
        int known = shapes.size();
        if (known == 0 || !Arrays.equals(codes, 0, count, lastCodes, 0, lastCodes.length)) {
            lastCodes = Arrays.copyOf(codes, count);
            lastShape = shapes.computeIfAbsent(IntBuffer.wrap(lastCodes), _ -> known);
        }
        out.writeNumber(lastShape);
        if (lastShape == known) {
            out.writeNumber(count);
            IntStream.of(lastCodes).forEach(out::writeNumber);
        }
    }

    private void writePart(int part, int slot) {
        if (part < protocol.firstRelation) {
            int location = storage.locate(protocol.components[part], slot);
            out.writeValue(protocol.schema(part), storage.chunks.at(location), location & Chunk.ROW_MASK);
        } else if (part < protocol.firstLink) {
            EdgeTable edges = protocol.relations[part - protocol.firstRelation];
            out.writeNumber(edges.target(slot));
            if (edges.relation.isHierarchy()) {
                out.writeNumber(countLater(edges, slot, laterSiblings.computeIfAbsent(part, _ -> new IntIntHashMap())));
            }
        } else {
            writeLinks(protocol.links[part - protocol.firstLink], protocol.schemas[part], slot);
        }
    }

    /** Counts only members, so that a packet tells nothing of other entities. */
    private int countLater(EdgeTable edges, int child, IntIntHashMap known) {
        IntList uncounted = new IntList();
        int at = child;
        for (; at != EdgeTable.NONE && !known.containsKey(at); at = edges.nextSource(at)) {
            if (members.get(at)) {
                uncounted.add(at);
            }
        }
        for (int later = known.getIfAbsent(at, -1); !uncounted.isEmpty(); ) {
            known.put(uncounted.removeLast(), ++later);
        }
        return known.get(child);
    }

    private void writeLinks(LinkTable links, @Nullable Schema schema, int source) {
        int[] last = {links.isDirected() ? -1 : source};
        LinkValues values = links.values;
        links.lists(false).forEach(source, (target, row) -> {
            if (target > last[0] && members.get(target)) {
                out.writeNumber(target - last[0]);
                last[0] = target;
                if (values != null && schema != null) {
                    out.writeValue(schema, values.rows().chunkOf(row), row & Chunk.ROW_MASK);
                }
            }
        });
        out.writeNumber(0);
    }
}
