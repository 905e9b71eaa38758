package dev.colonnade.core.replication;

import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.memory.IntList;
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
    private final Protocol protocol;
    private final Storage storage;
    private final ChangeFinder changes;
    private final BitSet members;
    private final PacketOutput out;
    private final Map<IntBuffer, Integer> shapes = new HashMap<>();

    /** By hierarchy's part, how many siblings follow each child that has been counted. */
    private final Map<Integer, IntIntHashMap> laterSiblings = new HashMap<>();

    /** The codes of the last entry, and the number of their shape. */
    private int[] codes = {};

    private int shape;

    PacketWriter(Protocol protocol, ChangeFinder changes, int expectedBytes) {
        this.protocol = protocol;
        this.storage = protocol.storage;
        this.changes = changes;
        this.members = changes.members.slots;
        this.out = new PacketOutput(changes.members, expectedBytes);
    }

    byte[] write(int session, int sequence, int base) {
        out.writeBits(1, Protocol.VERSION);
        out.writeBits(Integer.BYTES, protocol.fingerprint);
        out.writeBits(Integer.BYTES, session);
        out.writeNumber(sequence);
        out.writeNumber(base);

        int[] turnover = changes.turnover.advance(sequence, base);
        int[] whole = base == 0 ? SlotLists.of(members) : turnover;
        int[][] changed = new int[protocol.parts][];
        Arrays.setAll(changed, part -> changes.byPart[part].advance(sequence, base));

        for (int i = 0, last = -1; i < whole.length; last = whole[i++]) {
            out.writeNumber(whole[i] - last);
            out.writeNumber(members.get(whole[i]) ? storage.entities.handleAt(whole[i]) >>> 32 : 0);
        }
        out.writeNumber(0);
        EntryBatch batch = new EntryBatch(protocol, members, whole, changed);
        for (int last = -1; batch.next(); last = batch.slots[batch.size - 1]) {
            writeEntries(batch, last);
        }
        out.writeNumber(0);
        return out.finish();
    }

    private void writeEntries(EntryBatch batch, int slotBefore) {
        for (int entry = 0, last = slotBefore; entry < batch.size; last = batch.slots[entry++]) {
            out.writeNumber(batch.slots[entry] - last);
            if (batch.repeatsShape(entry)) {
                out.writeNumber(shape);
            } else {
                writeShape(batch.codes(entry));
            }
            for (int code : codes) {
                if (code % 2 == 1) {
                    writePart(code / 2, batch, entry);
                }
            }
        }
    }

    private void writeShape(int[] newCodes) {
        int known = shapes.size();
        codes = newCodes;
        shape = shapes.computeIfAbsent(IntBuffer.wrap(codes), _ -> known);
        out.writeNumber(shape);
        if (shape == known) {
            out.writeNumber(codes.length);
            IntStream.of(codes).forEach(out::writeNumber);
        }
    }

    private void writePart(int part, EntryBatch batch, int entry) {
        int slot = batch.slots[entry];
        if (part < protocol.firstRelation) {
            batch.values[part].writeNext(out);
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
